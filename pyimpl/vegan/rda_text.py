"""The `print` and `summary` methods of `rda`."""

import textwrap

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.base.vectors.format import format_default
from pyimpl.base.vectors.round import zapsmall
from pyimpl.kernels.rounding import round_to
from pyimpl.language.code import code_lines
from pyimpl.language.literals import deparse_value
from pyimpl.values import build
from pyimpl.values.dispatch import PRINT
from pyimpl.values.indexing import subset
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value
from pyimpl.vegan.eigenvals import amount, eigenvals, importance, part

OVERFITTED = "The model is overfitted with no unconstrained (residual) component"
_STAGES = {"pCCA": "Conditional", "CCA": "Constrained", "CA": "Unconstrained"}
_INERTIAS = {"pCCA": "partial.chi", "CCA": "constr.chi", "CA": "unconst.chi"}
# vegan prints all of 16 unconstrained eigenvalues, and says "Showing 8 of 17" with one more.
_ALL_SHOWN_UP_TO, _SHOWN_OF_MANY = 16, 8
# vegan wraps the call and the notes at this share of the width, as a sweep of the option shows:
# a line of 113 characters first fits at a width of 120, and one of 132 at 140.
_SHARE_OF_WIDTH = 0.95


def wrapped(text: str, width: float) -> str:
    """Lines shorter than `width`, broken at blanks."""
    lines = textwrap.wrap(text, int(width) - 1, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines) + "\n"


def aliasing_note(names: Value) -> str:
    return (
        "Some constraints or conditions were aliased because they were redundant. This can happen "
        "if terms are constant or linearly dependent (collinear): "
    ) + ", ".join(f"‘{name}’" for name in names.data)


def _inertia_table(fit: Value, digits: int) -> str:
    stages = [stage for stage in _STAGES if not part(fit, stage).is_null]
    inertias = np.array([amount(fit, "tot.chi"), *(amount(fit, s, "tot.chi") for s in stages)])
    columns = {"Inertia": inertias}
    if len(stages) > 1:
        with np.errstate(all="ignore"):
            columns["Proportion"] = inertias / inertias[0]
    numbers = np.column_stack(list(columns.values()))
    # One format for both columns, in which the smallest number has its digits.
    smallest = numbers[numbers > 0].min(initial=np.inf)
    decimals = max(1, digits - 1 - np.floor(np.log10(smallest)))
    texts = shaped(format_default(build.from_array(round_to(numbers, decimals)), digits=digits))
    ranks = build.objects(["", *(str(int(amount(fit, stage, "rank"))) for stage in stages)])
    rows = build.character(["Total", *(_STAGES[stage] for stage in stages)])
    cells = np.column_stack([texts, ranks])
    return PRINT(
        build.from_array(cells, rows, build.character([*columns, "Rank"])), quote=False, right=True
    )


def _notes(fit: Value, width: float) -> str:
    notes = []
    if len(alias := part(fit, "CCA", "alias")):
        notes.append(aliasing_note(alias))
    if amount(fit, "CA", "rank") == 0:
        notes.append(OVERFITTED + ".")
    if count := len(part(fit, "na.action")):
        noun = "observations" if count > 1 else "observation"
        notes.append(f"{count} {noun} deleted due to missingness")
    return "\n-- NOTE:\n" + "\n".join(wrapped(note, width) for note in notes) if notes else ""


@PRINT.register("cca")
def _print(fit: Value, digits: int | None = None) -> str:
    digits, width = digits or OPTIONS.short_digits, _SHARE_OF_WIDTH * OPTIONS.width
    text = "\n" + wrapped(f"Call: {deparse_value(part(fit, 'call'))}", width)
    text += f"\n{_inertia_table(fit, digits)}\nInertia is {part(fit, 'inertia').data[0]}\n"
    text += _notes(fit, width)
    for stage in ("CCA", "CA"):
        values, kind = part(fit, stage, "eig"), _STAGES[stage].lower()
        if count := len(values):
            if many := stage == "CA" and count > _ALL_SHOWN_UP_TO:
                values = subset(values, (build.integer(np.arange(_SHOWN_OF_MANY) + 1),))
            text += f"\nEigenvalues for {kind} axes:\n{PRINT(zapsmall(values, digits))}"
            if many:
                text += f"(Showing {_SHOWN_OF_MANY} of {count} {kind} eigenvalues)\n"
    return text + "\n"


@SUMMARY.register("cca")
def _summary(fit: Value, digits: int | None = None, **for_scores: object) -> Value:
    """Scripts pass `scaling` and the like, though vegan's summary holds no scores to scale."""
    fields = {name: part(fit, name) for name in ("call", "tot.chi")}
    for stage, name in _INERTIAS.items():
        if not part(fit, stage).is_null:
            fields[name] = part(fit, stage, "tot.chi")
    fields["cont"] = build.record({"importance": importance(eigenvals(fit))})
    if amount(fit, "CCA", "rank"):
        fields["concont"] = build.record({"importance": importance(part(fit, "CCA", "eig"))})
    fields["digits"] = build.double(digits or OPTIONS.short_digits)
    fields |= {name: part(fit, name) for name in ("inertia", "method")}
    return build.record(fields, "summary.cca")


@PRINT.register("summary.cca")
def _print_summary(x: Value, digits: int | None = None) -> str:
    digits, inertia = digits or int(amount(x, "digits")), part(x, "inertia").data[0]
    labels = ("Total", "Conditioned", "Constrained", "Unconstrained")
    pairs = zip(labels, ("tot.chi", *_INERTIAS.values()), strict=True)
    rows = {label: amount(x, name) for label, name in pairs if not part(x, name).is_null}
    inertias = np.array(list(rows.values()))
    with np.errstate(all="ignore"):
        cells = np.column_stack([inertias, inertias / inertias[0]])
    table = build.from_array(
        cells, build.character(rows), build.character(["Inertia", "Proportion"])
    )
    call = " ".join(code_lines(part(x, "call")))
    text = f"\nCall:\n{call} \n\nPartitioning of {inertia}:\n"
    text += (
        f"{PRINT(table, digits=digits)}\nEigenvalues, and their contribution to the {inertia} \n"
    )
    if "Conditioned" in rows:
        # The spelling is vegan's.
        text += "after removing the contribution of conditiniong variables\n"
    text += "\n" + PRINT(part(x, "cont", "importance"))
    if not (constrained := part(x, "concont", "importance")).is_null:
        text += f"\nAccumulated constrained eigenvalues\n{PRINT(constrained)}"
    return text + "\n"
