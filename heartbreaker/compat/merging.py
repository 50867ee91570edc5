"""The checks for simultaneous edits that `heartbreaker.rules.editing` replaced."""

from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.merging import Merger

__all__ = ["Seen", "merge_text", "require_seen", "reworded"]


def merge_text(base: str, mine: str, theirs: str) -> str | None:
    merger = Merger()
    merged = merger.text("", base, max(mine, theirs), min(mine, theirs))
    return None if merger.clashes else merged


def require_seen(row: object, seen: Seen, **written: object) -> None:
    with Editing(seen) as edit:
        for name in seen or {}:
            edit.value(name, written[name], getattr(row, name), clear=True)


def reworded(current: str, text: str, base: str | None) -> str:
    with Editing({"text": base}) as edit:
        return edit.text("text", text, current, required=True)
