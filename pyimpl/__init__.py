"""R's functions with R's numbers, labels, errors and text: numpy and pandas in and out."""

from pyimpl import r as r
from pyimpl.plain.algebra import *
from pyimpl.plain.datasets import *
from pyimpl.plain.matrices import *
from pyimpl.plain.multivariate import *
from pyimpl.plain.ordination import *
from pyimpl.plain.plots import *
from pyimpl.plain.regression import *
from pyimpl.plain.settings import *
from pyimpl.plain.sources import *
from pyimpl.plain.summaries import *
from pyimpl.plain.vegan import *
from pyimpl.values.conditions import RError as RError
from pyimpl.values.conditions import RWarning as RWarning
from pyimpl.values.conditions import Unsupported as Unsupported
from pyimpl.values.to_python import Record as Record
