"""The JSON API. It holds no models and no rules."""

import heartbreaker  # noqa: F401  Released import paths keep working.
