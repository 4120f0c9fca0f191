"""DataFrames in, tables and figures out. Nothing here knows the model."""
