"""Mutation-test the rules with mutmut: `python -m tests.mutants [--jobs N] [--in DIR] [MODULE...]`.

It works on a copy, for two reasons. The rules must be pinned by tests/rules alone, with no
Django. And mutmut passes over properties, which hold much of the arithmetic, so in the copy each
becomes a method.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from difflib import unified_diff
from functools import cache
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parent.parent
RULES = "heartbreaker/rules"
MUST_KILL = 0.95
CONFIG = """
[tool.mutmut]
source_paths = ["heartbreaker"]
only_mutate = {patterns}
also_copy = ["seeds"]
pytest_add_cli_args = {options}

[tool.pytest.ini_options]
pythonpath = ["."]
"""
# pytest starts once for each mutant, and a survivor pays for every test that reaches it. So the
# three slowest tests are left out, which can only lower the score.
SLOW = ["any_name_reads_back", "a_damaged_file", "a_short_simulation"]
UNUSED = ["cacheprovider", "doctest", "faulthandler", "junitxml", "logging", "stepwise", "unittest"]
UNUSED += ["legacypath", "pastebin", "unraisableexception", "threadexception", "warnings"]
OPTIONS = [
    *("--import-mode=importlib", "--assert=plain", "--tb=no", "--capture=no"),
    *("-k", f"not ({' or '.join(SLOW)})"),
    *(f"-pno:{plugin}" for plugin in UNUSED),
]
NO_SHRINKING = """
from hypothesis import HealthCheck, Phase, settings

settings.register_profile("quick", phases=[Phase.generate], suppress_health_check=[*HealthCheck])
settings.load_profile("quick")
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
    (copy / "tests/conftest.py").write_text(NO_SHRINKING)
    for file in ("heartbreaker/__init__.py", "heartbreaker/resources.py"):
        shutil.copy(ROOT / file, copy / file)
    for module in (copy / RULES).rglob("*.py"):
        expose_properties(module)
    patterns = json.dumps([f"{RULES}/{name}*" for name in modules or [""]])
    config = CONFIG.format(patterns=patterns, options=json.dumps(OPTIONS))
    (copy / "pyproject.toml").write_text(config)


def mutmut(copy, *args):
    command = [sys.executable, "-m", "mutmut", *args]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=copy, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout[-4000:] + done.stderr[-4000:])
    return done.stdout


@cache
def functions_in(file):
    nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


def difference(copy, mutant):
    """What `mutmut show` prints, which takes seconds for each."""
    module, _, name = mutant.rpartition(".")
    found = functions_in(copy / "mutants" / f"{module.replace('.', '/')}.py")
    pair = (found[f"{name.rpartition('_')[0]}_orig"], found[name])
    lines = unified_diff(*(ast.unparse(each.body).splitlines() for each in pair), n=0)
    return "\n".join(line for line in list(lines)[2:] if not line.startswith("@@"))


def report(copy):
    lines = mutmut(copy, "results", "--all", "true").splitlines()
    results = dict(line.strip().split(": ") for line in lines if "__mutmut_" in line)
    alive = [name for name, result in results.items() if result not in ("killed", "timeout")]
    for name in alive:
        print(f"{name}: {results[name]}\n{difference(copy, name)}")
    killed = len(results) - len(alive)
    print(", ".join(f"{count} {result}" for result, count in Counter(results.values()).items()))
    print(f"{killed} of {len(results)} mutants killed: {killed / len(results):.1%}")
    return killed / len(results)


@click.command()
@click.option("--jobs", default=os.cpu_count(), help="Mutants to try at once.")
@click.option("--in", "keep", type=Path, help="A new folder to work in, which is kept.")
@click.argument("modules", nargs=-1)
def main(jobs, keep, modules):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        copy = keep or Path(folder)
        copy_rules(copy, modules)
        print("Mutating the rules. This takes some minutes.", flush=True)
        mutmut(copy, "run", "--max-children", str(jobs))
        score = report(copy)
    print(f"It took {time.monotonic() - began:.0f} s.")
    sys.exit(score < MUST_KILL)


if __name__ == "__main__":
    main()
