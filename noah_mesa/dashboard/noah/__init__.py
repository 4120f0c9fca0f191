"""The panels of Noah's game, changed or not."""
