"""How much of the examples on R's help pages ports and verifies: `python -m benchmarks.help_pages`.

The pages are those of the functions in the plain `pyimpl` namespace, which are the matrix and
multivariate ones. The examples are extracted from the R at hand, and are not kept.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pyimpl
import rref
from pyimpl.runtime.registry import FUNCTIONS
from rref.lockstep.porting import port_script
from rref.lockstep.terminal import rows_text
from rref.translate.script import read_script

# Their pages are mostly about other things, such as model fits or time series.
_GENERAL = ("plot", "predict", "summary", "fitted", "options")

_EXTRACT = """function(name, package, folder) {
  page <- do.call(utils::help, list(name, package))
  file <- file.path(folder, paste0(basename(page), ".R"))
  tools::Rd2ex(utils:::.getHelpFile(page), file, commentDonttest = TRUE)
  if (file.exists(file) && package %in% c("MASS", "vegan")) {
    writeLines(c(paste0("library(", package, ")"), readLines(file)), file)
  }
}"""


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.help_pages", description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help="only these help pages")
    parser.add_argument("--failures", action="store_true", help="show what does not verify")
    options = parser.parse_args()
    plain = {getattr(item, "__wrapped__", None) for item in vars(pyimpl).values() if callable(item)}
    entries = [e for e in FUNCTIONS.values() if e.function in plain and e.r_name not in _GENERAL]
    counts: Counter[str] = Counter()
    with rref.Session() as session, tempfile.TemporaryDirectory() as folder:
        for entry in entries:
            session.call(_EXTRACT, entry.r_name, entry.package, folder).unwrap()
        for path in sorted(Path(folder).glob("*.R")):
            if options.pages and path.stem not in options.pages:
                continue
            rows = port_script(session, read_script(path, "utf-8")).verify(session).judgements
            counts.update(row.verdict for row in rows)
            failed = [row for row in rows if row.standing in ("differs", "left")]
            print(f"{path.stem:<20} {len(rows) - len(failed):>3} of {len(rows):>3}", flush=True)
            if failed and options.failures:
                print(rows_text(failed))
    verified = counts["identical"] + counts["close"] + counts["equivalent"]
    print(
        f"{verified} of {counts.total()} statements verify: {verified / counts.total():.1%}",
        dict(counts),
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
