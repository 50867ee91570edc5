import sys
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image

from campaigns.portraits.pictures import MAX_BYTES, make_portrait
from heartbreaker.rules.errors import Invalid, Problem, TooLarge
from heartbreaker.web.templatetags.wording import initial
from tests.pictures import picture
from tests.servers import ROOT


def portrait_of(upload):
    return Image.open(BytesIO(make_portrait(upload)))


def test_a_photograph_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "HOME ADDRESS"
    made = make_portrait(picture("JPEG", size=(2000, 1000), exif=exif, comment="HOME ADDRESS"))
    assert Image.open(BytesIO(made)).size == (320, 640)
    assert b"HOME ADDRESS" not in made
    assert not Image.open(BytesIO(made)).getexif()


@pytest.mark.parametrize(
    ("format", "mode", "colour"),
    [
        ("JPEG", "CMYK", (127, 127, 127, 0)),
        ("PNG", "I;16", 32768),
        ("PNG", "LA", (128, 255)),
        ("GIF", "L", 128),
        ("WEBP", "RGB", "grey"),
        ("BMP", "RGB", "grey"),
    ],
)
def test_grey_stays_grey_in_any_format(format, mode, colour):
    made = portrait_of(picture(format, mode=mode, colour=colour))
    assert made.getpixel((5, 5))[:3] == pytest.approx((128, 128, 128), abs=4)


def test_transparency_is_kept():
    assert portrait_of(picture(mode="RGBA", colour=(0, 0, 0, 0))).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("upload", [b"", b"<svg/>", picture()[:60], picture("TIFF")], ids=len)
def test_what_is_not_a_picture_is_refused(upload):
    with pytest.raises(Invalid, match="JPEG, PNG"):
        make_portrait(upload)


def test_limits_are_named():
    with pytest.raises(TooLarge, match="15 MB"):
        make_portrait(bytes(MAX_BYTES + 1))
    with pytest.raises(TooLarge, match="million pixels"):
        make_portrait(picture(mode="1", size=(6000, 6000), colour=0))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_a_damaged_file_gives_a_portrait_or_a_refusal(format):
    random, whole = Random(format), picture(format)
    for _ in range(30):
        damaged = bytearray(whole)
        damaged[random.randrange(min(len(whole), 200))] = random.randrange(256)
        with suppress(Problem):
            assert portrait_of(bytes(damaged)).format == "WEBP"


@pytest.mark.parametrize("name", ["photo.heic", "photo.avif"])
def test_a_phones_own_formats_are_read(name):
    if name.endswith("heic") and sys.version_info >= (3, 15):
        pytest.skip("pi-heif has no wheel for this Python.")
    assert portrait_of((ROOT / "tests/inputs" / name).read_bytes()).format == "WEBP"


def test_a_photograph_of_200_million_pixels_is_read():
    photograph = picture("JPEG", mode="L", colour=128, size=(16320, 12240)) + bytes(MAX_BYTES)
    assert portrait_of(photograph).size == (640, 480)


def test_a_picture_that_is_only_a_thread_is_refused():
    with pytest.raises(TooLarge, match="wide or high"):
        make_portrait(picture(mode="1", size=(1, 70_000), colour=0))


@pytest.mark.parametrize("sign", ["🇮🇪", "👩🏽‍🚒", "É", "कि"])
def test_an_avatar_keeps_its_first_sign_whole(sign):
    assert initial(f"{sign} of the Ford") == sign
