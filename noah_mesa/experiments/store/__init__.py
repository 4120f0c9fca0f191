"""Results files, and their runs as DataFrames."""
