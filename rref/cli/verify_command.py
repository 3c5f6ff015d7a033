"""Judge pyimpl against real R."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="functions to judge (default: all)"
    )
    parser.add_argument("--r", metavar="VERSION", help="which R: a version such as 4.4, or system")


def run(arguments: argparse.Namespace) -> int:
    from collections import Counter

    from rref.conformance.selection import run_cases
    from rref.session import Session

    with Session(arguments.r) as session:
        judgements = run_cases(session, arguments.names)
    for judgement in judgements:
        if not judgement.result.ok:
            print(f"{judgement.r_code}\n{judgement.result}\n")
    print(dict(Counter(judgement.result.verdict for judgement in judgements)))
    return 0 if all(judgement.result.ok for judgement in judgements) else 1
