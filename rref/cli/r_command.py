"""Install, list or remove the Rs that rref keeps."""

import argparse
import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rref.installations.managed import Build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    install = actions.add_parser("install", help="fetch an R from conda-forge into the cache")
    install.add_argument("version", nargs="?", metavar="VERSION", help="such as 4.4 (default: 4.5)")
    install.add_argument(
        "--with",
        dest="packages",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="also this R package, or else conda package; may be repeated",
    )
    listing = actions.add_parser("list", help="show the installed Rs and your own")
    remove = actions.add_parser("remove", help="delete an installed R and its downloads")
    remove.add_argument("version", metavar="VERSION")
    for action in (install, listing, remove):
        action.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    from rref.installations import managed

    if arguments.action == "install":
        version = arguments.version or managed.DEFAULT_VERSION
        result = _describe(managed.install(version, arguments.packages))
        text = _line(result)
    elif arguments.action == "remove":
        managed.remove(arguments.version)
        result, text = {"removed": arguments.version}, f"Removed R {arguments.version}."
    else:
        builds = [_describe(build) for build in managed.installed()]
        own = _describe_system()
        result = {"cache": str(managed.cache_folder()), "installed": builds, "system": own}
        lines = [*map(_line, builds)] or ["No R is installed. `rref r install` fetches one."]
        state = f"R {own['r']}" if own["r"] else f"not usable. {own['problem']}"
        text = "\n".join([*lines, f"system  {state}"])
    print(json.dumps(result, indent=2) if arguments.json else text)
    return 0


def _describe(build: "Build") -> dict[str, Any]:
    return {
        "version": build.version,
        "r": build.packages.get("r-base"),
        "with": build.extras,
        "prefix": str(build.prefix),
        "python": str(build.installation().python),
    }


def _describe_system() -> dict[str, str | None]:
    from rref.installations import system
    from rref.installations.installation import NoR

    try:
        return {"r": system.version(), "problem": None}
    except NoR as error:
        return {"r": None, "problem": str(error)}


def _line(build: dict[str, Any]) -> str:
    extras = f"  with {', '.join(build['with'])}" if build["with"] else ""
    return f"{build['version']:<6}  R {build['r']}  {build['prefix']}{extras}"
