"""The live curve beside the sliders: a small sweep around the slider that was moved last.

Start reading at `live`.
"""
