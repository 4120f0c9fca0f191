"""Sweeps, played in the background by the experiment runner."""
