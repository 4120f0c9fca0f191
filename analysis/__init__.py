"""DataFrames in, figures out. Nothing here knows the model."""
