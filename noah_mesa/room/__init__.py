"""A room: a class plays one game together, on phones or by programs. docs/room.md describes it."""
