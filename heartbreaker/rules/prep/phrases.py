"""The noun phrases of an English sentence, near enough: "Duke Veyl", "a flooded abbey"."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

Words = Mapping[str, frozenset[str]]

LONGEST_COMMON = 3
LONGEST_PHRASE = 80
_SHORT_TITLE = re.compile(r"(?:Dr|Mrs?|Ms|Prof|Rev|Fr|Capt|Col|Gen|Lt|Sgt)\.")
# These stops end no sentence. That of a lone initial may, as in "Tower B."
_SHORTENED = rf"(?:{_SHORT_TITLE.pattern}|[SMF]t\.|[A-Z]\.(?= ?[A-Z]\.))(?: ?[A-Z]\.)*(?= ?\w)"
_TOKEN = re.compile(rf"{_SHORTENED}|[^\W\d_][\w’'-]*|[^\w\s]|\n")
# Such as those of "steal back her own crown".
_PARTICLE = re.compile(r" (?:back|out|away)(?= (?:the|an?|our|my|his|her|their|[A-Z]\w+)\b)| own\b")
_OWNS = re.compile(r"[’']s?$")
_ARTICLES = ("the", "a", "an", "our", "my", "his", "her", "their")
_LINKS = ("of", "the", "de", "von", "van", "al", "du")
_AFTER_A_NAME = ("has", "is", "was", "had", "will", "wants", "holds", "means", "the", "and")


@dataclass(frozen=True)
class Phrase:
    """`head` is its chief word, in lower case, as are the word `before` it and the words `after`.

    It `owns` what follows, as in "the duke’s vault". One that is `sited` names a kind of place.
    """

    text: str
    head: str
    proper: bool
    owns: bool
    sited: bool
    before: str
    after: str


def stems(text: str) -> set[str]:
    """Each word, and whatever it may be a form of: "marshes" gives "marsh"."""
    return {
        word.removesuffix(ending) + restored
        for word in re.findall(r"[^\W\d_]+", text.lower())
        for ending, restored in (
            ("s", ""),
            ("es", ""),
            ("ed", ""),
            ("d", ""),
            ("ing", ""),
            ("", ""),
        )
    }


def phrases(
    text: str, words: Words, sites: Collection[str], *, opens_with_a_name: bool = False
) -> list[Phrase]:
    tokens, found, at = _TOKEN.findall(_PARTICLE.sub("", text)), [], 0
    while at < len(tokens):
        start = at + (tokens[at].lower() in _ARTICLES)
        alone = opens_with_a_name and at == 0
        end = _name_end(tokens, start, words, sites, alone=alone)
        if end == start and (start > at or alone):
            end = _common_end(tokens, start, words, sites)
        if end > start:
            found.append(phrase := _phrase(tokens, at, start, end, words, sites))
            found += _belongings(phrase, tokens[end : _common_end(tokens, end, words, ())], sites)
        at = max(end, at + 1)
    return [phrase for phrase in found if len(phrase.text) <= LONGEST_PHRASE]


def _name_end(
    tokens: list[str], start: int, words: Words, sites: Collection[str], *, alone: bool
) -> int:
    if not _is_name(tokens, start, words):
        return start
    end = start + 1
    while True:
        links = next(n for n in range(3) if n == 2 or _at(tokens, end + n) not in _LINKS)
        if not _is_name(tokens, end + links, words):
            break
        end += links + 1
    opens_sentence = start == 0 or tokens[start - 1] in '.!?:\n“"'
    if end == start + 1 and opens_sentence:
        # A capital proves nothing here, so it must also behave like a name.
        word, following = tokens[start], _at(tokens, end)
        named = following in _AFTER_A_NAME or _OWNS.search(word) or (alone and following in ",.")
        known = stems(word) & {*sites, *words["troops"], *words["monsters"]}
        return end if named and not known and not word.endswith(("ing", "ed")) else start
    return end


def _common_end(tokens: list[str], start: int, words: Words, sites: Collection[str]) -> int:
    """Up to the last noun that we know, or else up to the first small word."""
    end = start
    while end - start < LONGEST_COMMON and _at(tokens, end)[:1].isalpha():
        word = tokens[end].lower()
        if word in words["small"] | words["placing"] or (end > start and tokens[end][0].isupper()):
            break
        end += 1
    nouns = {*sites, *words["monsters"], *words["titles"]}
    for at in range(start, end):
        if _OWNS.search(tokens[at]) and _at(tokens, start - 2).lower() not in words["seeking"]:
            return at + 1 if stems(tokens[at]) & nouns else end
    known = [at + 1 for at in range(start, end) if stems(tokens[at].rpartition("-")[2]) & nouns]
    if known and _at(tokens, start - 2).lower() not in words["seeking"]:
        end = known[-1]
    if end > start and _at(tokens, end) == "of" and stems(tokens[end - 1]) & set(sites):
        named = _name_end(tokens, end + 1, words, sites, alone=False)
        return named if named > end + 1 else end
    return end


def _phrase(
    tokens: list[str], at: int, start: int, end: int, words: Words, sites: Collection[str]
) -> Phrase:
    own = tokens[start:end]
    proper = own[-1][0].isupper() and (len(own) > 1 or start > 0 or _at(tokens, end) != "of")
    if not proper:
        own = [word.lower() for word in own]
    text = " ".join(["the", *own] if start > at or not proper else own)
    head = _OWNS.sub("", own[own.index("of") - 1] if "of" in own else own[-1]).lower()
    titled = own[0].lower() in words["titles"] or _SHORT_TITLE.match(own[0])
    is_title = titled and not any(map(_OWNS.search, own[:-1]))
    sited = stems(f"{head} {own[0] if proper else ''}") & set(sites) and not (proper and is_title)
    return Phrase(
        text=_OWNS.sub("", text),
        head=head,
        proper=proper,
        owns=bool(_OWNS.search(text)),
        sited=bool(sited) and head not in words["monsters"] | words["titles"],
        before=_at(tokens, at - 1).lower(),
        after=" ".join(tokens[end : end + 5]).lower(),
    )


def _belongings(owner: Phrase, owned: list[str], sites: Collection[str]) -> list[Phrase]:
    """Such as "the Duke’s love letters", after "the Duke"."""
    if not (owner.owns and owned and owned[0].islower()):
        return []
    text, head = f"{owner.text}’s {' '.join(owned)}", owned[-1]
    sited = bool(stems(head) & {*sites, "house"})
    return [replace(owner, text=text, head=head, proper=False, owns=False, sited=sited, after="")]


def _is_name(tokens: list[str], at: int, words: Words) -> bool:
    word = _at(tokens, at)
    plain = re.split("[’']", word.lower())[0]
    ordinary = any(plain in words[name] for name in ("small", "seeking", "opposing", "placing"))
    return word[:1].isupper() and not ordinary


def _at(tokens: list[str], at: int) -> str:
    return tokens[at] if 0 <= at < len(tokens) else ""
