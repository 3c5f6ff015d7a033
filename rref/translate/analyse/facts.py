"""Running the analyses in the order in which they need each other."""

from dataclasses import dataclass

from rref.translate import ir
from rref.translate.analyse.callees import Callees
from rref.translate.analyse.effects import EffectsOf
from rref.translate.analyse.frames import mark_frames
from rref.translate.analyse.kept_calls import mark_kept_calls
from rref.translate.analyse.laziness import mark_promises
from rref.translate.analyse.shapes import Shapes
from rref.translate.analyse.visibility import Visibility


@dataclass(frozen=True)
class Facts:
    module: ir.Module
    callees: Callees
    effects: EffectsOf
    shapes: Shapes
    visibility: Visibility


def analyse(module: ir.Module) -> Facts:
    callees = mark_frames(module)
    mark_kept_calls(callees)
    while Visibility(Shapes(callees)).mark_invisible_arguments():
        pass
    effects = EffectsOf(callees)
    mark_promises(effects)
    _widen_late_reads(module)
    shapes = Shapes(callees)
    return Facts(module, callees, effects, shapes, Visibility(shapes))


def _widen_late_reads(module: ir.Module) -> None:
    """A promise may be evaluated after its variables have changed."""
    promised = (each.value for call in module.calls for each in call.arguments if each.is_lazy)
    for read in (part for expr in promised for part in expr.walk() if isinstance(part, ir.Read)):
        for candidate in read.candidates:
            later = [
                d for d in candidate.variable.definitions if d.kind not in ("parameter", "no round")
            ]
            candidate.definitions = list(dict.fromkeys([*candidate.definitions, *later]))
