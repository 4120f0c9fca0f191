"""What decides a game of Noah's: its choices, their controls, links, uploads and code."""
