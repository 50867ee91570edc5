"""The GM's workbench: from a list of traits to a story.

`prompts` words ideas for encounters and `decks` deals them, `weaving` and `staking` share
encounters and stones among scenes, `drafting` joins all that, and `forecast` says what it may cost.
"""
