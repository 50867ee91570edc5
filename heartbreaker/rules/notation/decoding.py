"""From the bytes of a file to text, whichever editor saved it."""

import codecs

from heartbreaker.rules.errors import Invalid, TooLarge

MAX_BYTES = 1_000_000

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKED = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}
# UTF-16 without a mark has a zero in every Latin letter. A few zeros are damage instead.
_ZEROS_IN_UTF_16 = 0.05


def decode(data: bytes) -> str:
    refuse_too_large(len(data))
    return as_text(data)


def as_text(data: bytes) -> str:
    for encoding in _candidates(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    detail = "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as plain text."
    raise Invalid("not_text", detail, rule="notation")


def refuse_too_large(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge("too_large", "A file of sheets may be at most 1 MB.", rule="notation")


def _candidates(data: bytes) -> tuple[str, ...]:
    for marks, encoding in _MARKED.items():
        if data.startswith(marks):
            return (encoding,)
    if data.count(0) > len(data) * _ZEROS_IN_UTF_16:
        return ("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le",)
    return ("utf-8", "cp1252")
