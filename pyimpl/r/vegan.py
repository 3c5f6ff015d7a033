"""Community ecology."""

from pyimpl.vegan.decostand import decostand as decostand
from pyimpl.vegan.decostand import wisconsin as wisconsin
from pyimpl.vegan.eigenvals import RsquareAdj as RsquareAdj
from pyimpl.vegan.eigenvals import eigenvals as eigenvals
from pyimpl.vegan.rda import rda as rda
from pyimpl.vegan.scores import scores as scores
from pyimpl.vegan.vegdist import vegdist as vegdist
