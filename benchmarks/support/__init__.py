"""What the benchmarks and the tests share: processes, Redis set-ups, loads and tables."""
