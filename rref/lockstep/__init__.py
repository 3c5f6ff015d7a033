"""Running a script and its port side by side, a statement at a time, and judging each."""
