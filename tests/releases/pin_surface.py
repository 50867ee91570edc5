"""`python -m tests.releases.pin_surface NAME` lists what this version promises to programs."""

import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

import django
from django.core.management import call_command


def pin(folder):
    django.setup()
    call_command("migrate", verbosity=0)
    from tests.releases import surface

    parts = [surface.python, surface.pages, surface.command_line, surface.api]
    text = json.dumps({part.__name__: part() for part in parts}, indent=1)
    folder.mkdir(exist_ok=True)
    with open(folder / "surface.json.gz", "xb") as file:
        file.write(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HEARTBREAKER_DATA=scratch, DJANGO_SETTINGS_MODULE="heartbreaker.settings")
        pin(Path(__file__).resolve().parent / sys.argv[1])
