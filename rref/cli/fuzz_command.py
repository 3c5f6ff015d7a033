"""Set pyimpl against R on generated inputs, and shrink any disagreement."""

import argparse
import dataclasses
import json
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rref.errors import CannotRun

if TYPE_CHECKING:
    from rref.session import Session

TRANSLATOR = "translator"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"functions to fuzz (default: all), or {TRANSLATOR} for ports of generated programs",
    )
    parser.add_argument(
        "--examples", type=int, default=100, metavar="N", help="for each (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, metavar="S", help="to repeat a run (default: random)")
    parser.add_argument("--r", metavar="VERSION", help="which R: a version such as 4.4, or system")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    from rref.session import Session

    if arguments.examples < 1:
        raise CannotRun(f"--examples must be at least 1, not {arguments.examples}")
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    results = {}
    with Session(arguments.r) as session:
        for name, result, text in _findings(session, arguments.names, arguments.examples, seed):
            results[name] = result
            if not arguments.json:
                print(f"{name}: {text}", flush=True)
    ok = not any(result["disagreement"] for result in results.values())
    summary = {"ok": ok, "seed": seed, "functions": results}
    print(json.dumps(summary, indent=2) if arguments.json else f"Repeat with --seed {seed}.")
    return 0 if ok else 1


def _findings(
    session: "Session", names: list[str], count: int, seed: int
) -> Iterator[tuple[str, dict[str, object], str]]:
    """Each name with its result as data and as text."""
    from rref.fuzz.search import fuzz, targets_by_name
    from rref.report.json import judgement_data

    functions = [name for name in names if name != TRANSLATOR]
    chosen = targets_by_name(session, functions) if functions or not names else {}
    for name, targets in chosen.items():
        finding = fuzz(session, targets, count, seed)
        found, text = finding.disagreement, f"{finding.examples:,} examples "
        if found is None:
            text += "agree"
        else:
            text += f"until one was {found.result}{_both(found.r_code, found.python_code)}"
        result = {"examples": finding.examples, "disagreement": found and judgement_data(found)}
        yield name, dict(result), text
    if TRANSLATOR in names:
        yield TRANSLATOR, *_of_translator(session, count, seed)


def _of_translator(session: "Session", count: int, seed: int) -> tuple[dict[str, object], str]:
    from rref.fuzz.programs.search import fuzz_translator

    finding = fuzz_translator(session, (f"{seed} {number}" for number in range(count)))
    runs = ", ".join(f"{verdict} {times:,}" for verdict, times in finding.runs.most_common())
    text = f"{finding.programs:,} programs; of their runs: {runs}"
    if (found := finding.difference) is not None:
        text += _both(found.r_code, found.python_code)
        text += f"\n# d.csv\n{found.data}\n# R says\n{found.r_text}"
        text += f"\n# Python says\n{found.python_text}"
    disagreement = found and dataclasses.asdict(found)
    return {"examples": finding.programs, "runs": finding.runs, "disagreement": disagreement}, text


def _both(r_code: str, python_code: str) -> str:
    return f"\n\n# R\n{r_code}\n\n# Python\n{python_code}\n"
