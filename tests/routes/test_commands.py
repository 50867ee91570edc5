"""Everything that the pages can do, the API can do, and both by commands and queries alone."""

import ast
from pathlib import Path

from tests.servers import ROOT


def trees(layer, packages=("api", "campaigns", "characters", "heartbreaker/accounts")):
    """The modules of one layer in every feature, be it a file there or a folder."""
    paths = (path for package in packages for path in (ROOT / package).rglob("*.py"))
    paths = (path for path in paths if layer in dotted(path).split("."))
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def commands():
    """A command is a public function that takes its `actor`, or a `user`, by keyword."""
    return {
        f"{dotted(path)}.{node.name}"
        for path, tree in trees("commands").items()
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
        and {"actor", "user"} & {argument.arg for argument in node.args.kwonlyargs}
        and not node.name.startswith("_")
    }


def dotted(path: Path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def called_in(tree):
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    calls = (ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call))
    parts = (call.partition(".") for call in calls)
    return {imported.get(first, first) + dot + rest for first, dot, rest in parts}


def test_every_command_has_a_route_in_the_api():
    routed = {call for tree in trees("views", ["api"]).values() for call in called_in(tree)}
    assert len(commands()) > 80
    # Coming back signs a browser in, and a script has its token.
    assert commands() - routed == {"campaigns.joining.commands.returning.come_back"}


def test_no_view_writes_a_query_of_its_own():
    views = trees("views")
    orm = {"objects", "filter", "exclude", "order_by", "values_list", "select_related", "save"}
    found = [
        f"{dotted(path)}: {ast.unparse(node)}"
        for path, tree in views.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr in orm
    ]
    assert len(views) > 50
    assert found == []
