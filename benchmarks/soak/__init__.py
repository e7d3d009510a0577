"""A soak of mixed play: `python -m benchmarks.soak`."""
