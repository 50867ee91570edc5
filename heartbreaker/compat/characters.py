"""From before a campaign had categories of its own."""

from heartbreaker.rules.sheet import FIXED, Category

BUDGETED = tuple(category for category in Category if category is not Category.TREASURE)
NEW_TRAIT_CATEGORIES = [category for category in Category if category not in FIXED]
