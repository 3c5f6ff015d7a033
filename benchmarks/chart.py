"""The ratios of one run as a dot chart."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measure import Measurement


def save_chart(found: Mapping[str, Measurement], path: Path) -> None:
    ordered = dict(sorted(found.items(), key=lambda item: item[1].r / item[1].plain))
    figure = Figure((7.5, 1.2 + 0.24 * len(ordered)), layout="constrained")
    axes = figure.subplots()
    times = ordered.values()
    series = {
        "pyimpl": ("o", [t.plain for t in times]),
        "pyimpl.r": ("|", [t.on_r_values for t in times]),
        "Python peer": ("x", [t.peer or float("nan") for t in times]),
    }
    for label, (marker, seconds) in series.items():
        ratios = [t.r / own for t, own in zip(times, seconds, strict=True)]
        axes.plot(ratios, list(ordered), marker, label=label, markeredgewidth=1.5)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="times faster than R")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(color="0.92")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)
