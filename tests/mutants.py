"""Mutation-test the rules with mutmut: `python tests/mutants.py [MODULE...]`.

It works on a copy, for two reasons. The rules must be pinned by tests/rules alone, with no
Django. And mutmut passes over properties, which hold much of the arithmetic, so in the copy each
becomes a method.
"""

import ast
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RULES = "heartbreaker/rules"
MUST_KILL = 0.95
CONFIG = """
[tool.mutmut]
source_paths = ["heartbreaker"]
only_mutate = {patterns}
also_copy = ["seeds"]
pytest_add_cli_args = ["-p", "no:django", "--import-mode=importlib"]

[tool.pytest.ini_options]
pythonpath = ["."]
"""


def expose_properties(module):
    tree = ast.parse(module.read_text(encoding="utf-8"))
    for cls in [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]:
        for method in list(cls.body):
            if [ast.unparse(each) for each in getattr(method, "decorator_list", [])] == [
                "property"
            ]:
                name = method.name
                method.name, method.decorator_list = f"property_{name}", []
                cls.body += ast.parse(f"{name} = property(lambda self: self.{method.name}())").body
    module.write_text(ast.unparse(tree), encoding="utf-8")


def copy_rules(copy, modules):
    for folder in (RULES, "tests/rules", "seeds"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("heartbreaker/__init__.py", "heartbreaker/resources.py"):
        shutil.copy(ROOT / file, copy / file)
    for module in (copy / RULES).rglob("*.py"):
        expose_properties(module)
    patterns = json.dumps([f"{RULES}/{name}*" for name in modules or [""]])
    (copy / "pyproject.toml").write_text(CONFIG.format(patterns=patterns))


def mutmut(copy, *args):
    command = [sys.executable, "-m", "mutmut", *args]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout[-4000:] + done.stderr[-4000:])
    return done.stdout


def main(modules):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        copy_rules(copy, modules)
        print("Mutating the rules. This takes some minutes.", flush=True)
        mutmut(copy, "run")
        lines = mutmut(copy, "results", "--all", "true").splitlines()
        results = dict(line.strip().split(": ") for line in lines if "__mutmut_" in line)
        alive = [name for name, result in results.items() if result not in ("killed", "timeout")]
        for name in alive:
            print(mutmut(copy, "show", name))
    killed = len(results) - len(alive)
    print(f"{killed} of {len(results)} mutants killed: {killed / len(results):.1%}")
    return killed / len(results) < MUST_KILL


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
