"""Checks the format of the CSS and JavaScript, or with `--write` mends it."""

import subprocess
import sys

from tests import programs

BIOME = "@biomejs/biome@2.6.11"

if __name__ == "__main__":
    # Without Node.js, `python -m tests.programs` says what was left out, and fails in CI.
    if npx := programs.find("Node.js"):
        sys.exit(subprocess.call([npx, "--yes", BIOME, "format", *sys.argv[1:]]))
