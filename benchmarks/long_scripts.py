"""How `rref port` grows with its script: `python -m benchmarks.long_scripts`.

The scripts are synthetic. Memory is the peak of the command and all its processes together.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

_STEPS = (
    "x{n} <- x{before} + 1",
    "x{n} <- c(mean(x{before}), {n})",
    "f{n} <- function(a, b = 2) a * b; x{n} <- f{n}(x{before})[1]",
    "if (x{before} > 0) x{n} <- sqrt(x{before}) else x{n} <- 0",
    "x{n} <- x{before}; print(round(x{n}, 2))",
)


def statements(count: int) -> str:
    """Five steps are seven statements."""
    steps = (_STEPS[n % 5].format(n=n + 1, before=n) for n in range(count * 5 // 7))
    return "\n".join(["x0 <- 1", *steps])


def edits(count: int) -> str:
    return "\n".join(
        ["m <- matrix(0.5, 5000, 1000)", *(f"m[{n + 1}, 1] <- 2" for n in range(count))]
    )


def _bytes_held(process: psutil.Process) -> int:
    with contextlib.suppress(psutil.Error):
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    return 0


def measured(code: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "script.R").write_text(code, "utf-8")
        command = [sys.executable, "-m", "rref", "port", "script.R", "-o", "script.py"]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, _bytes_held(process))
            time.sleep(0.05)
        if process.returncode:
            sys.exit(f"rref port ended with status {process.returncode}")
        return time.perf_counter() - start, peak / 1e6


def main() -> None:
    short, long = (measured(statements(count))[0] for count in (500, 5000))
    print(f"500 statements {short:.1f} s, 5,000 {long:.1f} s: {long / short:.1f} times")
    few, many = (measured(edits(count))[1] for count in (5, 50))
    print(f"5 edits of a 40 MB matrix {few:.0f} MB, 50 {many:.0f} MB: {many / few:.2f} times")


if __name__ == "__main__":
    main()
