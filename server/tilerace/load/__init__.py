"""The load generator behind `tilerace bench` and the benchmarks."""
