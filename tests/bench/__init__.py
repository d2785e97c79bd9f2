"""The benchmark behind `make bench`. docs/benchmark.md gives its method."""
