"""The `rref` command. Exit status: 0 agrees, 1 differs, 2 could not run, 3 something is left.

Each subcommand is a module with `add_arguments` and `run`, and imports what is slow inside `run`.
"""

import argparse
import signal
import sys
import traceback
from collections.abc import Sequence

from rref.cli import diff_command, fuzz_command, port_command, r_command, verify_command
from rref.errors import CannotRun

COMMANDS = {
    "verify": verify_command,
    "fuzz": fuzz_command,
    "port": port_command,
    "diff": diff_command,
    "r": r_command,
}


def command() -> int:
    """`main` as a program of its own, which cleans up when it is told to end."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    return main()


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="rref",
        description="Judge Python against real R.",
        epilog="Exit status: 0 all agrees, 1 something differs, 2 could not run, "
        "3 nothing differs but something is left unjudged.",
    )
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        summary = (module.__doc__ or "").partition("\n")[0]
        module.add_arguments(subparsers.add_parser(name, help=summary, description=summary))
    arguments = parser.parse_args(argv)
    try:
        status: int = COMMANDS[arguments.command].run(arguments)
    except (CannotRun, OSError) as error:
        print(f"rref: {error}", *getattr(error, "__notes__", ()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("rref: interrupted", file=sys.stderr)
        return 130
    except Exception:
        # Python's own status for this is 1, which here means that R and Python differ.
        traceback.print_exc()
        return 2
    return status
