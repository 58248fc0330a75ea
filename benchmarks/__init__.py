"""Timings beside the best peers. Run them with `python -m benchmarks`."""
