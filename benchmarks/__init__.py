"""pyimpl timed beside R and the Python peers: `python -m benchmarks [NAME...]`."""
