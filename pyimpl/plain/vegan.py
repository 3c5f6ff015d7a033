"""Community ecology, and the formulas and model matrices that it takes."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = [
    "RsquareAdj",
    "decostand",
    "eigenvals",
    "formula",
    "model_matrix",
    "rda",
    "scores",
    "vegdist",
    "wisconsin",
]

decostand = plain(r.decostand)
wisconsin = plain(r.wisconsin)
vegdist = plain(r.vegdist)
rda = plain(r.rda)
scores = plain(r.scores)
eigenvals = plain(r.eigenvals)
RsquareAdj = plain(r.RsquareAdj, scalar=True)
formula = r.formula
model_matrix = plain(r.model_matrix)
