"""What is sure of each expression's value, whatever the data are."""

import functools
from dataclasses import dataclass

from pyimpl.runtime import traits
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.data_sets import data, data_set_names
from pyimpl.runtime.planning import Plan
from pyimpl.runtime.search_path import CONSTANTS
from pyimpl.runtime.traits import Shape
from pyimpl.values.arguments import partial_match
from pyimpl.values.na import missing_mask
from pyimpl.values.names import is_syntactic
from pyimpl.values.value import Value
from rref.translate import ir
from rref.translate.analyse.callees import Callees
from rref.translate.housekeeping import DATA_SET
from rref.translate.ir import Call, Expr, Read


@dataclass(frozen=True)
class Known:
    """A list surely has the `fields`. Where `others` is given, it has no names beyond those."""

    shape: Shape = traits.ANY.shape
    fields: frozenset[str] = frozenset()
    others: frozenset[str] | None = None

    def __or__(self, other: "Known") -> "Known":
        """What is sure of a value that is either this or the other."""
        if self == other:
            return self
        return Known(self.shape & other.shape, self.fields & other.fields)

    def field(self, name: str) -> str | None:
        """The full name of the element that `$` surely finds."""
        if name in self.fields or self.others is None:
            return name if name in self.fields else None
        found = partial_match(name, [*self.fields, *self.others])
        return found if found in self.fields else None


UNKNOWN = Known()


def of_value(value: Value) -> Known:
    if value.type == "list":
        names = frozenset(value.attrs["names"].data if "names" in value.attrs else ())
        is_table = value.inherits("data.frame") and not any(
            x.dim or x.type == "list" for x in value.data
        )
        return Known((traits.TABLE if is_table else traits.LIST).shape, names, frozenset())
    shape = (traits.ARRAY if value.dim else traits.VECTOR).shape
    if value.type == "logical":
        shape |= Shape.LOGICAL
    if len(value) == 1 and not missing_mask(value.data)[0]:
        shape |= Shape.KNOWN
    return Known(shape)


class Shapes:
    def __init__(self, callees: Callees) -> None:
        self.callees = callees
        self._known: dict[Expr, Known] = {}
        # Working in the script's order keeps a long chain of variables from recursing.
        for expr in callees.module.expressions:
            self.of(expr)

    def has(self, expr: Expr, shape: Shape) -> bool:
        return shape in self.of(expr).shape

    def of(self, expr: Expr) -> Known:
        if expr not in self._known:
            # A value that depends on itself, as in a loop, is only known by what made it last.
            self._known[expr] = UNKNOWN
            self._known[expr] = self._found(expr)
        return self._known[expr]

    def _found(self, expr: Expr) -> Known:
        if isinstance(expr, ir.Constant):
            return of_value(expr.value)
        if isinstance(expr, Read):
            return self._of_read(expr)
        if isinstance(expr, Call):
            return self._of_call(expr)
        if isinstance(expr, ir.Mark) and expr.kind == DATA_SET:
            return of_value(data(expr.text))
        if isinstance(expr, ir.Missing):
            return Known(traits.FLAG.shape)
        if isinstance(expr, ir.ShortCircuit):
            both = self.of(expr.parts[0]) | self.of(expr.parts[1])
            return Known(traits.VECTOR.shape | Shape.LOGICAL | (both.shape & Shape.KNOWN))
        if isinstance(expr, ir.If) and len(expr.parts) == 3:
            return self.of(expr.parts[1]) | self.of(expr.parts[2])
        if isinstance(expr, ir.Block | ir.Bracket | ir.Assign) and expr.parts:
            return self.of(expr.parts[-1])
        return Known(Shape.DATA) if isinstance(expr, ir.Formula) else UNKNOWN

    def of_candidate(self, candidate: ir.Candidate) -> Known:
        if candidate.variable.scope.is_written:
            return UNKNOWN
        return functools.reduce(Known.__or__, map(self._of_definition, candidate.definitions))

    def _of_definition(self, definition: ir.Definition) -> Known:
        if definition.kind == "value" and definition.value is not None:
            return self.of(definition.value)
        if definition.kind == "element" and definition.value is not None:
            items = self.of(definition.value).shape
            if Shape.COMPLETE in items:
                return Known(traits.COUNT.shape)
            return Known(traits.VECTOR.shape) if Shape.FLAT in items else UNKNOWN
        return Known(Shape.DATA) if definition.kind in ("part", "no round") else UNKNOWN

    def _of_read(self, read: Read) -> Known:
        if read.asks is not None or read.node.name != read.name:
            return UNKNOWN
        found = list(map(self.of_candidate, read.candidates))
        if not read.is_settled and read.name in CONSTANTS:
            found.append(of_value(CONSTANTS[read.name]))
        elif not read.is_settled and read.name in data_set_names():
            found.append(of_value(data(read.name)))
        elif not read.is_settled and self.callees.functions(read).entries:
            return UNKNOWN
        return functools.reduce(Known.__or__, found) if found else UNKNOWN

    def _of_call(self, call: Call) -> Known:
        if call.plan is None or self.callees.has_methods(entry := call.plan.entry):
            return UNKNOWN
        given = [each for each in call.arguments if not isinstance(each.value, ir.Verbatim)]
        if call.is_of("$") and self.has(call.parts[0], Shape.FLAT_COLUMNS):
            return Known(traits.VECTOR.shape)
        result = entry.result
        if result.names_arguments:
            return self._named_by_arguments(call, call.plan)
        inherited = result.inherits
        for each in given:
            inherited &= self.of(each.value).shape
        is_usual = not any(call.plan.given(name) for name in result.unless) and not any(
            each.value.node.is_dots for each in given
        )
        if not result.fields or not is_usual:
            return Known(result.shape | inherited)
        return Known(
            result.shape | inherited, frozenset(result.fields), frozenset(result.sometimes)
        )

    def _named_by_arguments(self, call: Call, plan: Plan) -> Known:
        parameters, shape = parameters_of(plan.entry.function), plan.entry.result.shape
        elements = [
            each
            for each in call.arguments
            if each.slot is None or each.slot.parameter in (parameters.rest, parameters.other)
        ]
        if Shape.NO_FRAME in shape:
            names = [each.name for each in elements]
        else:
            # A table's columns are named so only by flat values, and under valid names.
            flat = [each for each in elements if self.has(each.value, Shape.FLAT)]
            names = [
                n
                for each in flat
                if is_syntactic(n := each.name or (each.slot.label if each.slot else ""))
            ]
            shape |= Shape.FLAT_COLUMNS if len(flat) == len(elements) else shape
        fields = frozenset(filter(None, names))
        return Known(shape, fields, frozenset() if len(fields) == len(elements) else None)
