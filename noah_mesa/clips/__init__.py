"""Pictures that move: a run of any model as a page, a GIF or a video."""
