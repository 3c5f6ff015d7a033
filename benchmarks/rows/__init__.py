"""The benchmarks. A new file here with a list `ROWS` is found by itself."""
