"""Which game to play: the choices, and the ways in which they come in and go out."""
