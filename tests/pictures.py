from io import BytesIO

from PIL import Image


def picture(format="PNG", *, mode="RGB", size=(40, 20), colour="red", **options):
    Image.new(mode, size, colour).save(saved := BytesIO(), format, **options)
    return saved.getvalue()
