"""Models beside Noah's game, a folder each. A folder's files import each other with a leading dot,
so that a copy of it runs as a model of its own.
"""
