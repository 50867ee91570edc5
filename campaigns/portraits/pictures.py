"""From an uploaded picture to a portrait: checked, upright, small, and nothing but pixels."""

from hashlib import sha256
from io import BytesIO

from PIL import Image, ImageOps

from heartbreaker.rules.errors import Invalid, TooLarge

MAX_BYTES = 15_000_000
MAX_PIXELS = 32_000_000
SIDE = 640
CONTENT_TYPE = "image/webp"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_UNREADABLE = "That is not a whole JPEG, PNG, WebP, GIF or BMP picture. Save it as one of those."


def make_portrait(upload: bytes) -> bytes:
    if len(upload) > MAX_BYTES:
        raise _too_large(f"{MAX_BYTES // 1_000_000} MB")
    try:
        return _encode(_shrunk(_open(upload)))
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        # Pillow's decoders each have their own way of saying that a file is damaged.
        raise Invalid("not_a_picture", _UNREADABLE, field="image") from None


def is_portrait(image: bytes) -> bool:
    """Whether `make_portrait` could have made it. An import keeps those as they are."""
    try:
        picture = Image.open(BytesIO(image), formats=["WEBP"])
        plain = not {"exif", "xmp", "icc_profile"} & picture.info.keys()
        return plain and max(picture.size) <= SIDE and bool(picture.load())
    except (OSError, ValueError, EOFError, Image.DecompressionBombError):
        return False


def digest_of(image: bytes) -> str:
    return sha256(image).hexdigest()[:16]


def _open(upload: bytes) -> Image.Image:
    picture = Image.open(BytesIO(upload), formats=_FORMATS)
    # A JPEG can be decoded at an eighth of its size, so a camera's largest photograph passes.
    picture.draft(None, (SIDE, SIDE))
    if picture.width * picture.height > MAX_PIXELS:
        raise _too_many_pixels()
    return picture


def _shrunk(picture: Image.Image) -> Image.Image:
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        picture = picture.point(lambda grey: grey / 256)  # 16 bits would be clipped to white.
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((SIDE, SIDE))
    return picture


def _encode(picture: Image.Image) -> bytes:
    picture.info.clear()
    picture.save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()


def _too_many_pixels() -> TooLarge:
    return _too_large(f"{MAX_PIXELS // 1_000_000} million pixels")


def _too_large(limit: str) -> TooLarge:
    return TooLarge("too_large", f"A picture may be at most {limit}.", field="image")
