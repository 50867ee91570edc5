"""A campaign as a zip of linked Markdown files, which Obsidian opens as a vault."""
