"""A `Scene` on a canvas, in a figure and in a clip."""
