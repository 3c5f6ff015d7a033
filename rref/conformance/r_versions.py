"""Where one R disagrees with another. pyimpl follows one version, and the rest stand in a list.

`python -m rref.conformance.r_versions [R...]` writes anew what the list says of those Rs, by
default of the older ones that rref can fetch. `system` is the user's own.
"""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from rref.comparison.result import Result, combine, different
from rref.conformance.selection import run_cases
from rref.report.judgement import NOT_RUN, R_DIFFERS, Judgement
from rref.session import Session

FOLLOWED = "4.5"
OLDER = ("4.3", "4.4")
LIST = Path(__file__).with_name("r_differences.txt")
_HEADING = (
    f"# The cases on which another R disagrees with R {FOLLOWED}: its version, a tab, the case.\n"
)


def _minor(version: str) -> str:
    return ".".join(version.split(".")[:2])


def _key(version: str, judgement: Judgement) -> str:
    return f"{_minor(version)}\t{'; '.join(judgement.r_code.splitlines())}"


def across_versions(
    runs: Mapping[str, Sequence[Judgement]], listed: bool, own: Collection[str] = ()
) -> list[Judgement]:
    """Each R's judgements, with those marked where it is R that differs.

    With `listed`, such a case must be in the list, and a case in the list must still differ.
    Otherwise it is enough that pyimpl agrees with the R that it follows, in the same run.
    The user's `own` Rs have other packages and libraries, so the list cannot be held to them.
    """
    known = set(LIST.read_text("utf-8").splitlines()) if listed else set()
    followed = next((found for version, found in runs.items() if _minor(version) == FOLLOWED), None)
    marked = []
    for version, found in runs.items():
        for position, judgement in enumerate(found):
            result, status = judgement.result, ""
            in_list = _key(version, judgement) in known
            only_this_r = followed is not None and followed[position].result.ok
            is_held = listed and _minor(version) in OLDER and version not in own
            if judgement.status == NOT_RUN:
                status = NOT_RUN
            elif result.ok and in_list and is_held:
                result = different("", f"{LIST.name} is stale: R {version} agrees here")
            elif not result.ok and only_this_r and is_held and not in_list:
                result = combine(
                    [result, different("", f"{LIST.name} is stale: it lacks this case")]
                )
            elif not result.ok and (only_this_r or (in_list and followed is None)):
                lead = f"R {version} disagrees with R {FOLLOWED}, which pyimpl follows"
                result = Result("equivalent", notes=(lead, *map(str, result.differences)))
                status = R_DIFFERS
            marked.append(
                replace(
                    judgement,
                    result=result,
                    status=status,
                    r_label=f"R {version}" if len(runs) > 1 else "R",
                )
            )
    return marked


def _write_list(choices: Sequence[str]) -> None:
    with Session(FOLLOWED) as session:
        followed = run_cases(session)
    lines = LIST.read_text("utf-8").splitlines()[1:]
    for choice in choices:
        with Session(choice) as session:
            pairs, version = zip(run_cases(session), followed, strict=True), session.versions.r
        lines = [line for line in lines if not line.startswith(f"{_minor(version)}\t")]
        lines += [_key(version, a) for a, b in pairs if b.result.ok and a.standing == "differs"]
    in_order = sorted(dict.fromkeys(lines), key=lambda line: line.partition("\t")[0])
    LIST.write_text(_HEADING + "".join(f"{line}\n" for line in in_order), "utf-8")


if __name__ == "__main__":
    _write_list(sys.argv[1:] or OLDER)
