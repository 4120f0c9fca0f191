"""Many games at once. Each command lists its `Variant`s, and one `Runner` plays and stores them."""
