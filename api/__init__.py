"""The JSON API. It holds no models and no rules."""
