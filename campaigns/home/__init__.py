"""The home page and a campaign’s own, which gather from every feature."""
