"""A game of Noah's as the page remembers and shows it."""
