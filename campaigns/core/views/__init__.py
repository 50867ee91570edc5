"""A campaign’s settings, people, rules and log."""
