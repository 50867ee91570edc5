"""From an uploaded picture to one that we keep: checked, upright, small, and nothing but pixels."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from hashlib import sha256
from io import BytesIO

from PIL import Image, ImageOps

from heartbreaker.rules.errors import Invalid, TooFast, TooLarge

MAX_BYTES = 15_000_000
MAX_JPEG_BYTES = 64_000_000
MAX_PIXELS = 32_000_000
# What a phone's camera writes. A JPEG is decoded at an eighth of its size, unless progressive.
MAX_CAMERA_PIXELS = 52_000_000
MAX_JPEG_PIXELS = 210_000_000
MAX_SIDE = 65_500
SIDE = 640
CONTENT_TYPE = "image/webp"
SIZE_LIMIT = f"{MAX_BYTES // 10**6} MB, or {MAX_JPEG_BYTES // 10**6} MB as a JPEG"
PATIENCE_SECONDS = 0.5

_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF"]
with suppress(ImportError):  # It has no build for Windows on ARM.
    from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False)
    _FORMATS.append("HEIF")

_NAMES = "JPEG, PNG, WebP, GIF, BMP" + (", HEIC" if "HEIF" in _FORMATS else "") + " or AVIF"
# One at a time: the largest takes some 500 MB to decode, however small its file is.
_decoder, _line = ThreadPoolExecutor(1), threading.BoundedSemaphore(2)
Image.MAX_IMAGE_PIXELS = MAX_JPEG_PIXELS


def make_portrait(upload: bytes) -> bytes:
    return make_picture(upload, SIDE)


def make_picture(upload: bytes, longest_side: int) -> bytes:
    if len(upload) > (MAX_JPEG_BYTES if upload.startswith(b"\xff\xd8") else MAX_BYTES):
        raise _too_large(SIZE_LIMIT)
    try:
        with _place_in_line():
            return _decoder.submit(lambda: _encode(_shrunk(_open(upload), longest_side))).result()
    except Image.DecompressionBombError:
        raise _too_many_pixels(MAX_JPEG_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError):
        # Pillow's decoders each have their own way of saying that a file is damaged.
        detail = f"That is not a whole {_NAMES} picture. Save it as one of those."
        raise Invalid("not_a_picture", detail, field="image") from None


def is_portrait(image: bytes) -> bool:
    return is_picture(image, SIDE)


def is_picture(image: bytes, longest_side: int) -> bool:
    """Whether `make_picture` could have made it. An import keeps those as they are."""
    try:
        picture = Image.open(BytesIO(image), formats=["WEBP"])
        plain = not {"exif", "xmp", "icc_profile"} & picture.info.keys()
        return plain and max(picture.size) <= longest_side and bool(picture.load())
    except (OSError, ValueError, EOFError, Image.DecompressionBombError):
        return False


def digest_of(image: bytes) -> str:
    return sha256(image).hexdigest()[:16]


@contextmanager
def _place_in_line() -> Iterator[None]:
    """The line is short, so that pictures never hold all of the server's threads."""
    if not _line.acquire(timeout=PATIENCE_SECONDS):
        raise TooFast("too_fast", "Other pictures are being read. Try again shortly.")
    try:
        yield
    finally:
        _line.release()


def _open(upload: bytes) -> Image.Image:
    picture = Image.open(BytesIO(upload), formats=_FORMATS)
    if picture.width * picture.height > (most := _most_pixels(picture)):
        raise _too_many_pixels(most)
    if max(picture.size) > MAX_SIDE:
        raise _too_large(f"{MAX_SIDE:,} pixels wide or high")
    return picture


def _most_pixels(picture: Image.Image) -> int:
    if picture.format in ("JPEG", "MPO"):
        return MAX_CAMERA_PIXELS if picture.info.get("progressive") else MAX_JPEG_PIXELS
    return MAX_CAMERA_PIXELS if picture.format in ("HEIF", "AVIF") else MAX_PIXELS


def _shrunk(picture: Image.Image, side: int) -> Image.Image:
    """Copies it whole only where its mode cannot be shrunk smoothly."""
    picture.draft(None, (side, side))
    if picture.width * picture.height > MAX_CAMERA_PIXELS:  # Too narrow to be decoded smaller.
        raise _too_many_pixels(MAX_CAMERA_PIXELS)
    if picture.mode.startswith("I"):
        picture = picture.point(lambda grey: grey / 256)  # 16 bits would be clipped to white.
    if picture.mode != (mode := "RGBA" if picture.has_transparency_data else "RGB"):
        picture = picture.convert(mode)
    picture.thumbnail((side, side))
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _encode(picture: Image.Image) -> bytes:
    picture.info.clear()
    picture.save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()


def _too_many_pixels(most: int) -> TooLarge:
    return _too_large(f"{most // 1_000_000} million pixels in this format")


def _too_large(limit: str) -> TooLarge:
    return TooLarge("too_large", f"A picture may be at most {limit}.", field="image")
