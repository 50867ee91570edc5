"""One module for each subject. Import a model from its own module."""

from heartbreaker.discovery import import_all

import_all(__name__)
