"""The pytest plugin. Every pytest run imports this file, so it imports nothing slow."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

from rref.errors import NO_R_VARIABLE
from rref.plugin.ledger import Ledger

if TYPE_CHECKING:
    from rref.plugin.r_session import RSession
    from rref.session import Session

MODES = ("auto", "live", "record", "replay")
_MODE_HELP = (
    "where R's answers come from. auto (default): a recording if there is one, else R; live: R; "
    "record: R, and write recordings; replay: recordings only"
)
_RUNNING = pytest.StashKey["RSession"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("rref", "judging Python against R")
    group.addoption("--rref", choices=MODES, help=_MODE_HELP)
    group.addoption("--rref-report", metavar="DIR", help="write the checks as an HTML report")
    parser.addini("rref", _MODE_HELP, default="auto")
    parser.addini("rref_timeout", "seconds that one call of R may take", default="60")


def _mode(config: pytest.Config) -> str:
    return str(config.getoption("rref") or config.getini("rref"))


def pytest_configure(config: pytest.Config) -> None:
    if _mode(config) not in MODES:
        raise pytest.UsageError(f"rref must be one of {', '.join(MODES)}, not {_mode(config)!r}")
    if _mode(config) == "replay" and NO_R_VARIABLE not in os.environ:
        os.environ[NO_R_VARIABLE] = "--rref=replay"
        config.add_cleanup(lambda: os.environ.__delitem__(NO_R_VARIABLE))
    config.pluginmanager.register(Ledger(config), "rref-ledger")


@pytest.fixture(scope="session")
def _rref_r(pytestconfig: pytest.Config) -> Iterator[Session]:
    from rref.session import Session

    with Session(timeout=float(pytestconfig.getini("rref_timeout"))) as session:
        yield session


@pytest.fixture
def r_session(request: pytest.FixtureRequest, _rref_r: Session) -> RSession:
    """R with a clean workspace and seed, live or replayed: `check`, `eval` and `source`."""
    from rref.plugin.r_session import RSession

    running = request.node.stash[_RUNNING] = RSession(request, _rref_r, _mode(request.config))
    return running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if (running := item.stash.get(_RUNNING, None)) is not None:
        running.note(report)
        if call.when == "teardown":
            del item.stash[_RUNNING]
            # An attribute of the report, since that is what pytest-xdist carries home.
            vars(report)["rref"] = running.finish()
    return report
