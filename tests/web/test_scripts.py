"""Scripts are served without their indents and comments, which must change no string."""

from heartbreaker.resources import STATIC
from heartbreaker.server.static import FOR_READERS


def test_no_string_spans_lines_or_holds_a_comment():
    lines = [line for file in STATIC.glob("js/*.js") for line in file.read_bytes().splitlines()]
    cut = [FOR_READERS.sub(b"", line) for line in lines if b"; // " in line]
    assert cut
    assert [line for line in lines + cut if line.count(b"`") % 2] == []
    assert [line for line in cut if line.count(b'"') % 2] == []
