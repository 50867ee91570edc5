"""The vault's files, and the small parts of Obsidian's Markdown that they share."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, tzinfo
from itertools import chain

from heartbreaker.text.filenames import FileNames
from heartbreaker.text.keeping import TIMES
from heartbreaker.text.markdown import escape

Key = tuple[str, int]
# Code, escapes and addresses are kept. The rest is HTML, comments, mathematics, highlights,
# pictures, tags, callouts and signs of multiplication.
_OBSIDIAN = re.compile(
    r"(?P<fence>^(?P<rail>```+|~~~+)[^`\n]*\n(?s:.*?)(?:^(?P=rail)|\Z))"
    r"|(?P<kept>\\.|(?<!`)(?P<ticks>`++)[^`\n]+(?P=ticks)(?!`)|\[\[[^][\n<]+]]|]\([^()\s<]+\)"
    r"|https?://[^\s<$%`]+)"
    r"|<(?=/?[A-Za-z][\w-]*[\s/>]|!--)"
    r"|%%+|\$|(?<=[^=\n])==+|==++(?!$)|!(?=\[)|(?<!\S)#(?=[^\s#])|(?<=\[)!(?=\w+])"
    rf"|{TIMES.pattern}",
    re.MULTILINE,
)
# Blocks of code that Obsidian runs or draws.
_DRAWN = re.compile(r"\A([`~]+) *(?:mermaid|query|base|dataview\w*)\b")


class VaultFiles:
    """No two files share a name, even in different folders, so a link needs the name alone."""

    def __init__(self, zone: tzinfo = UTC) -> None:
        self.zone = zone
        self.files: dict[str, str | bytes] = {".obsidian/app.json": "{}"}
        self._names = FileNames()
        self._stems: dict[Key, str] = {}
        self._listed: dict[str, list[str]] = {}

    def stem(self, key: Key, name: str) -> str:
        if key not in self._stems:
            self._stems[key] = self._names.claim(name)
        return self._stems[key]

    def link(self, key: Key, name: str) -> str:
        return f"[[{self.stem(key, name)}]]"

    def write(self, folder: str, key: Key, name: str, blocks: Iterable[str]) -> None:
        front = f"---\naliases: {json.dumps([name], ensure_ascii=False)}\n---"
        text = "\n\n".join(filter(None, chain([front, f"# {escape(name)}"], blocks)))
        self.files[f"{folder}/{self.stem(key, name)}.md".lstrip("/")] = f"{text}\n"
        self._listed.setdefault(folder, []).append(self.link(key, name))

    def picture(self, key: Key, name: str, image: bytes | memoryview | None) -> str:
        if not image:
            return ""
        self.files[f"Portraits/{self.stem(key, name)}.webp"] = bytes(image)
        return f"![[{self.stem(key, name)}.webp|240]]"

    def contents(self) -> list[str]:
        return [f"## {folder}\n\n{bullets(links)}" for folder, links in self._listed.items()]


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def as_typed(text: str) -> str:
    """Plain text, which must not turn into Markdown."""
    return "\n".join(escape(line.strip()) for line in text.splitlines())


def inert(markdown: str) -> str:
    """A person's Markdown, with what only Obsidian would act on left as plain text."""

    def tamed(found: re.Match[str]) -> str:
        if found["fence"]:
            return _DRAWN.sub(r"\1text", found[0], count=1)
        if found["kept"]:
            return found[0]
        return "".join(f"\\{mark}" for mark in found[0])

    return _OBSIDIAN.sub(tamed, markdown)


def callout(title: str, text: str, kind: str = "note") -> str:
    return "\n".join(f"> {line}".rstrip() for line in [f"[!{kind}] {title}", *text.splitlines()])
