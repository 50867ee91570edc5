"""Scripts are served without their indents and comments, which must change no string."""

from heartbreaker.resources import STATIC
from heartbreaker.server.static import FOR_READERS


def test_no_string_spans_lines_or_holds_a_comment():
    served = [FOR_READERS.sub(b"", file.read_bytes()) for file in STATIC.glob("js/*.js")]
    lines = [line for text in served for line in text.splitlines()]
    assert lines
    assert [line for line in lines if line.count(b"`") % 2 or line.count(b'"') % 2] == []
