"""The kit of every model whose spec has strategies and draws its own scenes. It names none."""
