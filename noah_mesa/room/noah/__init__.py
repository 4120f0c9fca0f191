"""What a room has only for Noah's game: the page of a phone, and what Noah knows."""
