"""Characters and their sheets."""

import heartbreaker  # noqa: F401  Released import paths keep working.
