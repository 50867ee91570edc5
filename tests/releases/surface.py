"""All that a program may lean on in this version, as plain data."""

import ast
import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

from django.test import Client
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

from heartbreaker.cli import main

PACKAGES = ["api", "campaigns", "characters", "heartbreaker"]
NOT_CONSTANTS = {"TypeVar", "ParamSpec", "getLogger", "Library"}
PART = re.compile(r"<(?:\w+:)?(\w+)>")


def python():
    """Each module's public names, with the arguments of those that take any."""
    return {name: dict(_names(import_module(name), file)) for name, file in _modules()}


def _modules():
    for package in PACKAGES:
        root = Path(import_module(package).__file__).parent
        for file in sorted(root.rglob("*.py")):
            parts = file.relative_to(root.parent).with_suffix("").parts
            if not {"migrations", "compat"} & set(parts):
                yield ".".join(parts).removesuffix(".__init__"), file


def _names(owner, file=None, body=(), prefix=""):
    for node in ast.parse(file.read_bytes()).body if file else body:
        for name in _defined(node):
            if name.startswith("_") or name == "Meta" or not hasattr(owner, name):
                continue
            value = getattr(owner, name)
            yield prefix + name, _arguments(value) if _is_called(node, value) else None
            if isinstance(node, ast.ClassDef):
                yield from _names(value, body=node.body, prefix=f"{prefix}{name}.")


def _defined(node):
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return []
    maker = ast.unparse(node.value.func) if isinstance(node.value, ast.Call) else ""
    if maker.rpartition(".")[2] in NOT_CONSTANTS:
        return []
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    names = [part for target in targets for part in getattr(target, "elts", [target])]
    return [name.id for name in names if isinstance(name, ast.Name)]


def _is_called(node, value):
    """Not a class with a library's constructor, whose arguments are that library's to keep."""
    if not isinstance(node, ast.ClassDef):
        return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and callable(value)
    made_in = getattr(value.__init__, "__module__", "").partition(".")[0]
    return not issubclass(value, Enum) and (made_in in PACKAGES or hasattr(value, "_fields"))


def _arguments(function):
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def pages():
    """Each named address, with the methods that it takes. This needs a database."""
    found = sorted(_patterns(get_resolver()))
    return {name: {"address": address, "methods": methods(address)} for name, address in found}


def _patterns(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        address = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from _patterns(pattern, address)
        elif pattern.name:
            yield pattern.name, address


def example(address):
    return "/" + PART.sub("1", address)


def methods(address):
    if address.endswith("/schema/"):
        return ["GET"]  # Slow to make, and `api` reads it anyway.
    client, path = Client(headers={"Host": "localhost"}), example(address)
    return [m for m in ("GET", "HEAD", "POST") if client.generic(m, path).status_code != 405]


def command_line():
    """Each command's flags, and its arguments by position."""
    commands = {f"heartbreaker {name}": command for name, command in main.commands.items()}
    found = {}
    for name, command in {"heartbreaker": main, **commands}.items():
        options = [p for p in command.params if p.param_type_name == "option"]
        arguments = [p for p in command.params if p not in options]
        found[name] = {flag: p.required for p in options for flag in p.opts + p.secondary_opts}
        found[name] |= {f"argument {n}": p.required for n, p in enumerate(arguments, 1)}
    return found


def api():
    """Each operation's id, whether each field of its request is required, and its reply's."""
    schema = SchemaGenerator().get_schema(public=True)
    shapes = schema["components"]["schemas"]
    return {
        f"{method.upper()} {path}": _operation(operation, shapes)
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    }


def _operation(operation, shapes):
    given = [p for p in operation.get("parameters", []) if p["in"] != "path"]
    request = {f"{p['in']} {p['name']}": p.get("required", False) for p in given}
    request |= _content(operation.get("requestBody", {}), "body", shapes)
    reply = {}
    for status, response in operation["responses"].items():
        if status.startswith("2"):
            reply |= {status: True, **_content(response, status, shapes)}
    return {"id": operation["operationId"], "request": request, "reply": " ".join(reply)}


def _content(message, at, shapes):
    kinds = message.get("content", {}).values()
    return {k: v for kind in kinds for k, v in _fields(kind["schema"], at, shapes, ())}


def _fields(shape, at, shapes, within):
    if name := shape.get("$ref", "").rpartition("/")[2]:
        if name not in within:
            yield from _fields(shapes[name], at, shapes, (*within, name))
        return
    inner = [*shape.get("allOf", []), *shape.get("oneOf", [])]
    for part in [*inner, shape.get("items"), shape.get("additionalProperties")]:
        if isinstance(part, dict):
            yield from _fields(part, at, shapes, within)
    for field, part in shape.get("properties", {}).items():
        yield f"{at}.{field}", field in shape.get("required", [])
        yield from _fields(part, f"{at}.{field}", shapes, within)
