"""The panels of a Mesa model that has none of its own."""
