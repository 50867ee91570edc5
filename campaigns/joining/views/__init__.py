"""The pages that let people in."""
