"""What all models share. Start with `spec`, which is all that the tools know of a model."""
