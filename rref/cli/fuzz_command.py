"""Set pyimpl against R on generated inputs, and shrink any disagreement."""

import argparse
import json
import random

from rref.errors import CannotRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="functions to fuzz (default: all)")
    parser.add_argument(
        "--examples", type=int, default=100, metavar="N", help="for each (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, metavar="S", help="to repeat a run (default: random)")
    parser.add_argument("--r", metavar="VERSION", help="which R: a version such as 4.4, or system")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    from rref.fuzz.search import fuzz, targets_by_name
    from rref.report.json import judgement_data
    from rref.session import Session

    if arguments.examples < 1:
        raise CannotRun(f"--examples must be at least 1, not {arguments.examples}")
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    results = {}
    with Session(arguments.r) as session:
        for name, targets in targets_by_name(session, arguments.names).items():
            finding = fuzz(session, targets, arguments.examples, seed)
            found = finding.disagreement
            results[name] = {
                "examples": finding.examples,
                "disagreement": found and judgement_data(found),
            }
            if arguments.json:
                continue
            verdict = "agree" if found is None else f"until one was {found.result}"
            print(f"{name}: {finding.examples:,} examples {verdict}", flush=True)
            if found is not None:
                print(f"\n# R\n{found.r_code}\n\n# Python\n{found.python_code}\n", flush=True)
    ok = not any(result["disagreement"] for result in results.values())
    summary = {"ok": ok, "seed": seed, "functions": results}
    print(json.dumps(summary, indent=2) if arguments.json else f"Repeat with --seed {seed}.")
    return 0 if ok else 1
