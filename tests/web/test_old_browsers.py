"""The scripts, and the TV's own styles, keep to what Chromium 85 and iOS 15 know.

No such browser can be installed beside the tests, so these look for the usual newcomers by name.
"""

import re

import pytest

from heartbreaker.resources import STATIC

TOO_NEW_JS = re.compile(
    r"AbortSignal\.|\.(at|replaceChildren|findLast\w*|to(Sorted|Reversed|Spliced)|checkVisibility"
    r"|showPicker|randomUUID)\(|structuredClone|Object\.(hasOwn|groupBy)|Promise\.withResolvers"
    r"|\.requestSubmit\(|:(modal|has\(|is\(|where\()|\(\?<[=!]|^await ",
    re.MULTILINE,
)
TOO_NEW_CSS = re.compile(
    r":(has|is|where)\(|color-mix|\d[dsl]v[hw]\b|@(container|layer)"
    r"|^\s+(inset|aspect-ratio|rotate|translate|scale|(margin|padding|border)-(inline|block)):",
    re.MULTILINE,
)


@pytest.mark.parametrize(
    ("files", "too_new"),
    [("js/*.js", TOO_NEW_JS), ("css/stage.css", TOO_NEW_CSS), ("css/tv.css", TOO_NEW_CSS)],
)
def test_nothing_is_too_new(files, too_new):
    sources = {file.name: file.read_text(encoding="utf-8") for file in STATIC.glob(files)}
    assert sources
    found = {name: match[0] for name, text in sources.items() if (match := too_new.search(text))}
    assert found == {}
