"""The Heartbreaker server: settings, command line, accounts and the rules of both games."""

import heartbreaker.compat  # noqa: F401  Released import paths keep working.
