"""A sentence in the log can be retold or translated only if its facts are stored beside it."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
# An event has columns for these.
KEPT_ANYWAY = {"actor.name", "gm.name", "story.title"}
# A message is its own row, and a webhook's verb is in the event's kind.
ELSEWHERE = {"campaigns/feed/commands.py", "campaigns/webhooks/commands.py"}


def lacks_facts(call):
    if {"data", "about"} & {keyword.arg for keyword in call.keywords}:
        return False
    sentence = call.args[1]
    if not isinstance(sentence, ast.Constant | ast.JoinedStr):
        return True
    slots = (part.value for part in ast.walk(sentence) if isinstance(part, ast.FormattedValue))
    return not set(map(ast.unparse, slots)) <= KEPT_ANYWAY


def records(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "id", "") == "record"]


def test_whatever_a_sentence_names_is_stored_as_data():
    files = [file for app in ("campaigns", "characters") for file in (ROOT / app).rglob("*.py")]
    calls = [
        (name, call)
        for file in files
        if (name := file.relative_to(ROOT).as_posix()) not in ELSEWHERE
        for call in records(file.read_text(encoding="utf-8"))
    ]
    assert len(calls) > 40
    assert [f"{name}:{call.lineno}" for name, call in calls if lacks_facts(call)] == []


def test_a_sentence_alone_is_caught():
    source = 'record("a", f"{n} fell."); record("b", f"{n} fell.", data={"n": n})'
    assert list(map(lacks_facts, records(source))) == [True, False]
