"""Maps with obstacles, and how to find a way across one. docs/paths.md explains the methods."""
