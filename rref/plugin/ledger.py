"""What the plugin gathers over a whole run: unused recordings, and the rows of the report."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pytest

from rref.errors import CannotRun
from rref.plugin.locations import FOLDER, recording_path


class Ledger:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.modules: set[Path] = set()
        self.claimed: set[Path] = set()
        self.unused: set[str] = set()
        self.summaries: list[dict[str, Any]] = []
        self.report_line = ""

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self.modules.add(item.path)
        if "r_session" in getattr(item, "fixturenames", ()):
            self.claimed.add(recording_path(item))

    def pytest_collection_finish(self) -> None:
        # Only a module that was collected whole shows which of its recordings have no test.
        if any("::" in argument for argument in self.config.args) or self.config.getoption(
            "lf", False
        ):
            return
        for home in {module.parent for module in self.modules}:
            for recording in (home / FOLDER).glob("*/*.json"):
                module = home / f"{recording.parent.name}.py"
                if (
                    module in self.modules or not module.exists()
                ) and recording not in self.claimed:
                    self.unused.add(str(recording))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if summary := getattr(report, "rref", None):
            self.summaries.append(summary)
            self.unused.update(summary["unused"])

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self.unused.update(getattr(node, "workeroutput", {}).get("rref_unused", ()))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput["rref_unused"] = sorted(self.unused)
        elif folder := self.config.getoption("rref_report"):
            from rref.plugin.rows import write_rows

            try:
                page = write_rows(self.config.invocation_params.dir / folder, self.summaries)
                self.report_line = f"rref report: {page}"
            except (CannotRun, OSError) as error:
                self.report_line = f"rref: no report: {error}"
                session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self.unused:
            terminalreporter.section("unused rref recordings")
            for recording in sorted(self.unused):
                terminalreporter.line(recording)
        for caveat in dict.fromkeys(c for summary in self.summaries for c in summary["caveats"]):
            terminalreporter.line(f"rref: {caveat}")
        if self.report_line:
            terminalreporter.line(self.report_line)
