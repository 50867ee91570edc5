"""Where the templates and seeds are: beside the package in a checkout, inside it in a wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_HOME = PACKAGE if (PACKAGE / "seeds").is_dir() else PACKAGE.parent

SEEDS = _HOME / "seeds"
TEMPLATES = _HOME / "templates"
STATIC = PACKAGE / "static"
