"""What comes with the product, read once from `seeds/`."""
