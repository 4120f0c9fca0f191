"""Measurements of speed, memory and score. Run each as `python -m benchmarks.NAME`."""
