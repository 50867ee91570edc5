from heartbreaker.resources import STATIC


def test_no_string_spans_lines():
    """Scripts are served without their indents and comment lines, which would change such a one."""
    texts = [file.read_text(encoding="utf-8") for file in STATIC.glob("js/*.js")]
    lines = [line for text in texts for line in text.splitlines()]
    assert lines
    assert [line for line in lines if line.count("`") % 2] == []
