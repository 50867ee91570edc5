"""Programs written against any release keep working. `pin_surface.py` lists a release's names."""

import gzip
import inspect
import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest
from django.urls import NoReverseMatch, reverse

from tests.releases import surface

PINNED = sorted(Path(__file__).parent.glob("*/surface.json.gz"))


@pytest.fixture(params=PINNED, ids=lambda file: file.parent.name)
def released(request):
    return json.loads(gzip.decompress(request.param.read_bytes()))


def assert_none(breaks):
    if found := list(breaks):
        pytest.fail("\n".join([f"Broken promises: {len(found)}", *found]), pytrace=False)


def test_every_name_imports_and_takes_its_arguments(released):
    assert_none(b for path, names in released["python"].items() for b in in_module(path, names))


def test_every_page_keeps_its_name_address_and_methods(released, db):
    assert_none(b for name, page in released["pages"].items() for b in in_page(name, **page))


def test_every_command_keeps_its_flags(released):
    assert_none(in_commands(released["command_line"], surface.command_line()))


def test_every_operation_keeps_its_id_and_fields(released):
    assert_none(in_api(released["api"], surface.api()))


@pytest.mark.parametrize(
    ("now", "keeps"),
    [
        (lambda a, b=1, *, c, d=2: 0, True),
        (lambda a, b=1, e=3, *, f=4, d=2, c=0: 0, True),
        (lambda b, a=1, *, c, d=2: 0, False),
        (lambda a, b, *, c, d=2: 0, False),
        (lambda a, *, b=1, c, d=2: 0, False),
        (lambda a, e=3, b=1, *, c, d=2: 0, False),
        (lambda a, b=1, *, c: 0, False),
        (lambda a, b=1, *, c, d=2, e: 0, False),
    ],
)
def test_which_changes_of_arguments_break_a_caller(now, keeps):
    assert (not list(in_arguments("(a, b=..., *, c, d=...)", now))) is keeps


def in_module(path, names):
    try:
        module = import_module(path)
    except ImportError as error:
        yield f"{path} does not import: {error}"
        return
    for name, arguments in names.items():
        try:
            value = reduce(getattr, name.split("."), module)
        except AttributeError:
            yield f"{path}.{name}{arguments or ''} is gone"
        else:
            changes = in_arguments(arguments, value) if arguments else []
            yield from (f"{path}.{name}{arguments}: {change}" for change in changes)


def in_arguments(arguments, function):
    if not callable(function):
        yield "it can no longer be called"
        return
    then = inspect.signature(eval(f"lambda {arguments[1:-1]}: None")).parameters
    now = inspect.signature(function).parameters
    for place, (name, old) in enumerate(then.items()):
        if name not in now:
            yield f"`{name}` is gone"
        elif now[name].kind != old.kind:
            yield f"`{name}` is no longer {old.kind.description}"
        elif old.kind <= old.VAR_POSITIONAL and list(now).index(name) != place:
            yield f"`{name}` has moved"
        elif is_required(now[name]) and not is_required(old):
            yield f"`{name}` is now required"
    yield from (f"`{n}` is new and required" for n in now if n not in then and is_required(now[n]))


def is_required(parameter):
    takes_the_rest = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not takes_the_rest


def in_page(name, address, methods):
    try:
        path = reverse(name, kwargs=dict.fromkeys(surface.PART.findall(address), 1))
    except NoReverseMatch:
        yield f"no URL is named {name} with the parts of /{address}"
        return
    if path != surface.example(address):
        yield f"{name} has moved from /{address} to {path}"
    elif lost := set(methods) - set(surface.methods(address)):
        yield f"{name} (/{address}) no longer takes {', '.join(sorted(lost))}"


def in_commands(then, now):
    for name, flags in then.items():
        yield from in_inputs(name, flags, now[name]) if name in now else [f"{name} is gone"]


def in_api(then, now):
    for route, old in then.items():
        if not (new := now.get(route)):
            yield f"{route} is gone"
            continue
        if new["id"] != old["id"]:
            yield f"{route}: the operation id {old['id']} has become {new['id']}"
        yield from in_inputs(route, old["request"], new["request"])
        lost = set(old["reply"].split()) - set(new["reply"].split())
        yield from (f"{route}: the reply's {field} is gone" for field in sorted(lost))


def in_inputs(where, then, now):
    """Each maps an input to whether it is required. What lies within a new one may be required."""
    yield from (f"{where}: {name} is gone" for name in then if name not in now)
    for name, required in now.items():
        parent = name.rpartition(".")[0]
        if required and not then.get(name) and (parent in ("", "body") or parent in then):
            yield f"{where}: {name} is now required"
