"""A mind that plays outside the game's process, and gets only its views. See docs/seats.md."""
