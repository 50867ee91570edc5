"""What people draw a box with, and where the runs of boxes are in a row.

A *sure* box is one wherever it stands. A *sign* such as □ or ✅ may also be part of a name, so it
is a box only where a box belongs. A *count* stands for boxes on a sheet that has none.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_STYLE = r"[\ufe0e\ufe0f]?"
CHECKED = r"\[ ?[xX✓✔] ?\]|[☑☒]"
BOX = rf"(?:\[ ?\]|☐|{CHECKED}){_STYLE}"

_TICKS = "✓✔✗✘✕✖×✅❌❎🗸🗹🗷⊠⊗■▣◼◾⬛●⚫🟥🟧🟨🟩🟦🟪🟫"
_SHORTCODES = ":(?:white_check_mark|ballot_box_with_check|black_large_square|x):"
_FILLED = rf"[{_TICKS}]|\([xX]\)|[［【][xXｘ✓][］】]|{_SHORTCODES}"
SIGN = rf"(?:[□▢◻◽⬜❏❐❑❒🔲🔳○◯⚪]|\( \)|［ ?］|【 ?】|:white_large_square:|{_FILLED}){_STYLE}"
SEPARATORS = ",;、，；،؛"
_NUMBER = r"(?:[x×] ?)?\d{1,9}(?: box(?:es)?)?"
COUNT = rf"(?:(?<![^ :：=]){_NUMBER}|[(（\[]{_NUMBER}[)）\]])"

_OTHER_EMPTY = re.compile(r"\[ ?_ ?\]")
_OTHER_CHECKED = re.compile(rf"\[ ?[{_TICKS}*/•√vVхХｘ]{_STYLE} ?\]")
_ANY = re.compile(f"{BOX}|{SIGN}")
_SURE = re.compile(BOX)
_IS_CHECKED = re.compile(f"{CHECKED}|{_FILLED}")
_RUN = re.compile(rf"(?:(?:{BOX}|{SIGN}) ?)++")
_SURE_RUN = re.compile(rf"(?:{BOX} ?)++")
_ENDS_TRAIT = re.compile(rf"[{SEPARATORS}]|[.。]?$")
_TIDY_RUN = re.compile(r"(?<= )(?:\[[ x]\])++(?=, |$)")
_TIMES = re.compile(rf"[x×*] ?(\d{{1,3}})(?= ?(?:{_ENDS_TRAIT.pattern}))")
_COUNTED = re.compile(rf"{COUNT}(?= ?(?:[{SEPARATORS}](?!\d{{3}})|[.。]?$))")


@dataclass(frozen=True)
class Run:
    start: int
    end: int
    boxes: int
    checked: int = 0
    multiplied: bool = False


def with_plain_boxes(text: str) -> str:
    """Before emphasis is taken out, which would pair the stars of `[*][*]`."""
    return _OTHER_CHECKED.sub("☑", _OTHER_EMPTY.sub("☐", text))


def has_sure_box(text: str) -> bool:
    return _SURE.search(text) is not None


def has_box(text: str) -> bool:
    return _ANY.search(text) is not None


def runs_in(text: str) -> list[Run]:
    if not has_sure_box(text):
        found = list(_RUN.finditer(text))
        return [_run(each) for each in found if each[0].strip() != "×"]
    # A row as `write` gives it has no signs for boxes, and earlier releases did not escape them.
    tidy = text.endswith("]") and not has_sure_box(_TIDY_RUN.sub("", text))
    return [_run(each) for each in (_SURE_RUN.finditer(text) if tidy else _among_words(text))]


def counts_in(text: str) -> list[Run]:
    counts = _COUNTED.finditer(text)
    return [Run(*each.span(), int("".join(filter(str.isdecimal, each[0])))) for each in counts]


def _among_words(text: str) -> Iterator[re.Match[str]]:
    boxes_first = not has_sure_box(text.rstrip(f"{SEPARATORS}. ")[-4:])
    for run in _RUN.finditer(text):
        leads = boxes_first and not run.start()
        if has_sure_box(run[0]) or leads or _ENDS_TRAIT.match(text, run.end()):
            yield run


def _run(found: re.Match[str]) -> Run:
    drawn = _ANY.findall(found[0])
    checked = sum(1 for box in drawn if _IS_CHECKED.match(box))
    # The × of “[ ] ×3” was taken for a tick.
    cross = int(len(drawn) == 2 and drawn[1] == "×")
    after = found.start() + found[0].rindex("×") if cross else found.end()
    if len(drawn) - cross == 1 and (times := _TIMES.match(found.string, after)):
        boxes = int(times[1])
        return Run(found.start(), times.end(), boxes, (checked - cross) * boxes, multiplied=True)
    return Run(*found.span(), len(drawn), checked)
