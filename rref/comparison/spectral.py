"""What the mathematics leaves free in an eigenvalue or singular value decomposition.

A vector's sign is free, jointly in all the matrices that hold it, and a repeated value leaves a
subspace free. The bounds are those of the LAPACK Users' Guide, chapter 4: a value is computed to
about epsilon times the matrix's norm, and a vector to that over the gap to the next value.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from pyimpl.values import build
from pyimpl.values.indexing import replace_field
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, names_of, shaped
from pyimpl.values.structure import field as element
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON
from rref.comparison.places import Path

# Values closer than this many times their rounding error count as one repeated value.
_REPEATED = 10


@dataclass(frozen=True)
class Decomposition:
    """The fields of a result: its values, its unit vectors, and the data's scores on them."""

    values: str
    bases: tuple[str, ...]
    scores: tuple[str, ...] = ()
    singular: bool = False
    # Matrices that turn with the unit vectors and are on their scale.
    followers: tuple[str, ...] = ()
    # The fields that each hold such a decomposition, where a result has several.
    stages: tuple[str, ...] = ()


@dataclass
class Alignment:
    """Python's result turned toward R's, the freedoms that took, and the rounding bounds."""

    actual: Value
    noise: dict[Path, Array | float] = field(default_factory=dict)
    freedoms: list[str] = field(default_factory=list)


_BY_CLASS = {
    "rda": Decomposition(
        "eig", ("v", "u"), followers=("wa", "biplot", "centroids"), stages=("CCA", "CA")
    ),
    "eigen": Decomposition("values", ("vectors",)),
    "prcomp": Decomposition("sdev", ("rotation",), ("x",), singular=True),
    "summary.prcomp": Decomposition("sdev", ("rotation",), ("x",), singular=True),
    "princomp": Decomposition("sdev", ("loadings",), ("scores",), singular=True),
    "summary.princomp": Decomposition("sdev", ("loadings",), ("scores",), singular=True),
}
_BY_FIELDS: dict[tuple[str, ...], Decomposition] = {("values", "vectors"): _BY_CLASS["eigen"]}
_BY_FIELDS |= {
    ("d", *bases): Decomposition("d", bases, singular=True)
    for bases in (("u", "v"), ("u",), ("v",))
}


def decomposition_of(x: Value) -> Decomposition | None:
    """Which decomposition R's value is, if it is one."""
    names = names_of(x)
    if x.type != "list" or names is None:
        return None
    by_class = (_BY_CLASS[name] for name in x.classes if name in _BY_CLASS)
    return next(by_class, _BY_FIELDS.get(tuple(names.data)))


def align(actual: Value, expected: Value, kind: Decomposition, norm: float = 0.0) -> Alignment:
    """Use the freedoms. `norm` is the decomposed matrix's, where it is known."""
    if kind.stages:
        return _align_stages(actual, expected, kind)
    ours, theirs = _numbers(actual, kind), _numbers(expected, kind)
    shapes = [{name: (a.shape, a.dtype) for name, a in side.items()} for side in (ours, theirs)]
    if shapes[0] != shapes[1] or kind.values not in theirs:
        return Alignment(actual)
    aligner = _Aligner(ours, theirs, kind, norm)
    labels = (
        axis_labels(x, 1)
        for name in kind.bases
        if (x := element(expected, name)) is not None and len(x.dim or ()) == 2
    )
    freedoms = aligner.use_freedoms(next(labels, None))
    parts = [
        Value(part.type, aligner.ours[name].ravel(order="F"), part.attrs) if name in ours else part
        for name, part in zip(actual.attrs["names"].data, actual.data, strict=True)
    ]
    noise = aligner.noise()
    if (
        "summary.prcomp" in expected.classes
        and (table := element(expected, "importance")) is not None
    ):
        noise["importance",] = np.resize([aligner.error.max(), 0.0, 0.0], len(table))
    return Alignment(Value("list", build.objects(parts), actual.attrs), noise, freedoms)


def _align_stages(actual: Value, expected: Value, kind: Decomposition) -> Alignment:
    whole, total = Alignment(actual), element(expected, "tot.chi")
    norm = 0.0 if total is None else float(total.data[0])
    for name in kind.stages:
        ours, theirs = element(actual, name), element(expected, name)
        if ours is not None and theirs is not None and ours.type == theirs.type == "list":
            stage = align(ours, theirs, replace(kind, stages=()), norm)
            whole.actual = replace_field(whole.actual, name, stage.actual)
            whole.noise |= {(name, *path): bound for path, bound in stage.noise.items()}
            whole.freedoms += [f"{freedom} of ${name}" for freedom in stage.freedoms]
    return whole


def _numbers(x: Value, kind: Decomposition) -> dict[str, Array]:
    found = {}
    for name in (kind.values, *kind.bases, *kind.scores, *kind.followers):
        part = element(x, name)
        if part is not None and part.type in ("double", "complex") and len(part):
            array = shaped(part)
            if array.ndim == (1 if name == kind.values else 2) and np.isfinite(array).all():
                found[name] = array.copy()
    return found


def _orthonormality_error(basis: Array) -> float:
    return float(np.abs(basis.conj().T @ basis - np.eye(basis.shape[1])).max())


class _Aligner:
    def __init__(
        self, ours: dict[str, Array], theirs: dict[str, Array], kind: Decomposition, norm: float
    ) -> None:
        self.ours, self.theirs, self.kind = ours, theirs, kind
        self.bases = [name for name in kind.bases if name in theirs]
        self.matrices = self.bases + [
            name for name in kind.scores + kind.followers if name in theirs
        ]
        values = theirs[kind.values]
        width = max((theirs[name].shape[1] for name in self.matrices), default=0)
        # Vectors beyond the last singular value belong to the value 0.
        self.values = np.pad(values, (0, max(0, width - len(values))))
        self.unit_error = 8 * EPSILON * max(len(self.values), 4)
        self.normal = all(_orthonormality_error(theirs[name]) < 1e-10 for name in self.bases)
        norm = max(norm, float(np.abs(values).max()))
        self.error = np.full(len(self.values), self.unit_error * norm)
        if not self.normal:
            self.error *= self._condition_numbers()
        with np.errstate(over="ignore"):
            self.gaps = np.abs(self.values[:, None] - self.values)
        self.groups = self._repeated_values()

    def _condition_numbers(self) -> Array | float:
        """Of each eigenvalue, capped at what a double eigenvalue with one vector loses."""
        vectors = self.theirs[self.bases[0]]
        if vectors.shape != (len(self.values),) * 2:
            return 1.0
        _, singular_values, right = np.linalg.svd(vectors)
        cap = EPSILON**-0.5
        inverse_rows = right.T / np.maximum(singular_values, 1 / cap)
        return np.asarray(np.linalg.norm(inverse_rows, axis=1)).clip(1, cap)

    def _repeated_values(self) -> list[Array]:
        from scipy.sparse.csgraph import connected_components

        linked = self.gaps <= _REPEATED * np.minimum(self.error[:, None], self.error)
        count, group_of = connected_components(linked)
        return [np.flatnonzero(group_of == group) for group in range(count)]

    def use_freedoms(self, labels: Value | None) -> list[str]:
        def spelled(columns: Array | list[int]) -> str:
            known = labels is not None and max(columns) < len(labels)
            return ", ".join(
                labels.data[j] if labels is not None and known else str(j + 1) for j in columns
            )

        freedoms = self._order_equal_moduli()
        flipped = []
        for group in self.groups if self.bases else ():
            null = self.kind.singular and abs(self.values[group[0]]) <= _REPEATED * self.error[0]
            if null and self._accept_null_vectors(group):
                freedoms.append(f"the choice of vectors for the value 0: column {spelled(group)}")
            elif len(group) > 1 and not null and self._turn(group):
                freedoms.append(f"the basis for a repeated value: columns {spelled(group)}")
            else:
                flipped += [int(j) for j in group if self._turn(np.array([j]))]
        if flipped:
            joint = " and ".join(f"${name}" for name in self.matrices)
            freedoms.append(f"the sign of column {spelled(sorted(flipped))} in {joint}")
        return freedoms

    def _order_equal_moduli(self) -> list[str]:
        """A general matrix's eigenvalues are sorted by modulus, and rounding decides a tie."""
        values = self.theirs[self.kind.values]
        real_and_sorted = values.dtype.kind == "f" and bool((values[:-1] >= values[1:]).all())
        if self.kind.singular or (self.normal and real_and_sorted):
            return []
        ours = self.ours[self.kind.values]
        order = np.arange(len(values))
        for j, (value, error) in enumerate(zip(values, self.error, strict=False)):
            with np.errstate(over="ignore"):
                distance = np.abs(ours[order[j:]] - value)
            nearest = j + int(np.argmin(distance))
            tied = abs(abs(values[nearest]) - abs(value)) <= _REPEATED * error
            if tied and distance[0] > error:
                order[[j, nearest]] = order[[nearest, j]]
        if (order == np.arange(len(order))).all():
            return []
        for name, array in self.ours.items():
            if array.shape[-1] == len(order):
                self.ours[name] = array[..., order]
        return ["the order of eigenvalues of equal modulus"]

    def _accept_null_vectors(self, group: Array) -> bool:
        """Any unit vectors at right angles to all the others belong to the value 0."""
        accepted = False
        for name in self.bases:
            ours, theirs = self.ours[name], self.theirs[name]
            columns = group[group < ours.shape[1]]
            differ = not np.allclose(ours[:, columns], theirs[:, columns], rtol=0, atol=1e-10)
            if differ and _orthonormality_error(ours) <= 8 * EPSILON * max(len(ours), 4):
                ours[:, columns] = theirs[:, columns]
                accepted = True
        return accepted

    def _turn(self, group: Array) -> bool:
        """Bring these columns of every matrix nearest to R's, by one transformation."""
        name = next((n for n in self.bases if group[-1] < self.theirs[n].shape[1]), None)
        if name is None:
            return False
        ours, theirs = self.ours[name][:, group], self.theirs[name][:, group]
        if self.normal or len(group) == 1:
            left, _, right = np.linalg.svd(ours.conj().T @ theirs)
            turn = left @ right
        else:
            # Vectors of a general matrix need not be at right angles, only of unit length.
            turn = np.linalg.lstsq(ours, theirs)[0]
            unit = np.abs(np.linalg.norm(ours, axis=0) - 1).max() <= self.unit_error
            if not unit or np.linalg.cond(turn) > 1e6:
                return False
        if np.allclose(turn, np.eye(len(group)), rtol=0, atol=self.unit_error):
            return False
        for matrix in (self.ours[name] for name in self.matrices):
            if group[-1] < matrix.shape[1]:
                matrix[:, group] = matrix[:, group] @ turn
        return True

    def noise(self) -> dict[Path, Array | float]:
        gaps = self.gaps.copy()
        for group in self.groups:
            gaps[np.ix_(group, group)] = np.inf
        # How much of vector k (row) may leak into vector j (column).
        leak = np.maximum(self.error[:, None], self.error) / gaps
        angle = leak.max(axis=0) + (self.unit_error if self.normal else self._parallel_error())
        sizes = np.abs(self.values)
        if self.kind.singular:
            nonzero = sizes > _REPEATED * self.error
            angle += np.divide(self.error, sizes, out=np.zeros(len(sizes)), where=nonzero)
        angle = np.minimum(angle, 1 / _REPEATED)
        count = len(self.theirs[self.kind.values])
        noise: dict[Path, Array | float] = {(self.kind.values,): self.error[:count]}
        for name in self.matrices:
            rows, columns = self.theirs[name].shape
            bound = angle
            if name in self.kind.followers:
                bound = angle * max(1.0, float(np.abs(self.theirs[name]).max()))
            elif name not in self.bases:
                bound = ((leak * sizes[:, None]).max(axis=0) + self.error) * np.sqrt(rows)
            noise[name,] = np.broadcast_to(bound[:columns], (rows, columns))
        return noise

    def _parallel_error(self) -> Array:
        error: Array = self.unit_error * np.asarray(self._condition_numbers())
        return error
