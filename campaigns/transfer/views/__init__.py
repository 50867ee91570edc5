"""Pages for exports, imports and the vault."""
