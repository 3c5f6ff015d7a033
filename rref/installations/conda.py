"""The program that solves and fetches one R with py-rattler.

It has a process of its own: rattler's threads cannot be stopped and do not survive a fork, and the
caller may be running an event loop. Progress goes to stderr, and the reason for failing to stdout.
"""

import json
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from rattler import Gateway, RepoDataRecord

# Before a name, this says that it is conda's own and not an R package's.
LITERAL = "conda:"

_ALWAYS = ["rpy2 >=3.5,<3.7", "r-vegan", "r-mass", "python", "libblas * *openblas"]
_PLATFORMS = ("linux-64", "linux-aarch64", "osx-64", "osx-arm64")
# The index holds no unpacked sizes. R 4.3, 4.4 and 4.5 each grow by about this much.
_UNPACKED_PER_PACKED = 4.5


class Order(TypedDict):
    version: str
    extras: list[str]
    channel: str
    prefix: str
    previous: str | None
    downloads: str
    index: str


class _Refusal(Exception):
    pass


def candidates(package: str) -> list[str]:
    """The conda names that a package may have, best first."""
    name = package.lower()
    if package.startswith(LITERAL) or name.startswith("r-"):
        return [name.removeprefix(LITERAL)]
    return [f"r-{name}", name]


async def _available(gateway: "Gateway", order: Order, names: list[str]) -> list["RepoDataRecord"]:
    from rattler import Subdir

    found = await gateway.query(
        [order["channel"]], [Subdir.current(), Subdir("noarch")], names, recursive=False
    )
    return [record for records in found for record in records]


async def _specs(gateway: "Gateway", order: Order) -> list[str]:
    version, channel = order["version"], order["channel"]
    versions = {str(record.version) for record in await _available(gateway, order, ["r-base"])}
    if not any(f"{known}.".startswith(f"{version}.") for known in versions):
        series = sorted({".".join(known.split(".")[:2]) for known in versions})
        raise _Refusal(
            f"{channel} has no R {version} for this platform. "
            f"Choose one that it has ({', '.join(series) or 'none'}), or use `--r system`."
        )
    specs = [f"r-base {version}.*", *_ALWAYS]
    for package in order["extras"]:
        names = candidates(package)
        found = {record.name.normalized for record in await _available(gateway, order, names)}
        if not found:
            raise _Refusal(f"{channel} has no package {' or '.join(names)}. Check the spelling.")
        specs.append(min(found, key=names.index))
    return specs


async def _install(order: Order) -> None:
    import rattler

    if str(rattler.Subdir.current()) not in _PLATFORMS:
        raise _Refusal(
            f"rref cannot fetch R for {rattler.Subdir.current()}. "
            "Install R and rpy2 yourself, and use `--r system`."
        )
    print(f"Looking for R {order['version']} in {order['channel']}.", file=sys.stderr)
    gateway = rattler.Gateway(cache_dir=Path(order["index"]), show_progress=True)
    kept = Path(order["previous"]).glob("conda-meta/*.json") if order["previous"] else ()
    records = await rattler.solve(
        [order["channel"]],
        await _specs(gateway, order),
        gateway=gateway,
        locked_packages=[rattler.PrefixRecord.from_path(path) for path in kept],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    downloads = Path(order["downloads"])
    megabytes = 1e-6 * sum(
        record.size or 0
        for record in records
        if not (downloads / f"{record.name.normalized}-{record.version}-{record.build}").exists()
    )
    print(
        f"Installing R {order['version']} into {order['prefix']}: {megabytes:,.0f} MB to download, "
        f"about {megabytes * _UNPACKED_PER_PACKED / 1000:.1f} GB on disk. "
        f"`rref r remove {order['version']}` deletes it.",
        file=sys.stderr,
    )
    await rattler.install(records, order["prefix"], cache_dir=downloads, show_progress=True)


def _complaint(order: Order) -> str | None:
    import asyncio

    from rattler import exceptions

    wanted = " with ".join(filter(None, [f"R {order['version']}", ", ".join(order["extras"])]))
    try:
        asyncio.run(_install(order))
    except _Refusal as refusal:
        return str(refusal)
    except exceptions.SolverError as error:
        return (
            f"{order['channel']} cannot supply {wanted} together with rpy2, vegan and MASS:\n"
            f"{str(error)[:1000]}\nTry another version of R, or fewer packages."
        )
    except (exceptions.GatewayError, exceptions.InvalidChannelError) as error:
        return (
            f"Cannot reach {order['channel']} to fetch {wanted}: {error}\n"
            "Check the network (HTTPS_PROXY is honoured), name a mirror of conda-forge in "
            "RREF_CHANNEL, or use your own R with `--r system`."
        )
    except (exceptions.InstallerError, exceptions.IoError) as error:
        return (
            f"Installing {wanted} failed: {error}\nCheck the network and the free disk space, "
            "and run the command again: finished downloads are kept."
        )
    return None


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    complaint = _complaint(json.loads(sys.argv[1]))
    print(complaint or "", flush=True)
    # Python's orderly shutdown races with rattler's threads.
    os._exit(complaint is not None)
