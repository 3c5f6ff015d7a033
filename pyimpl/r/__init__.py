"""R's functions for ported scripts: R values or any Python input in, R values out."""

from pyimpl.r.algebra import *
from pyimpl.r.classical import *
from pyimpl.r.datasets import *
from pyimpl.r.everyday import *
from pyimpl.r.files import *
from pyimpl.r.grouping import *
from pyimpl.r.language import *
from pyimpl.r.matrices import *
from pyimpl.r.models import *
from pyimpl.r.multivariate import *
from pyimpl.r.ordination import *
from pyimpl.r.plots import *
from pyimpl.r.printing import *
from pyimpl.r.random import *
from pyimpl.r.regression import *
from pyimpl.r.scripting import *
from pyimpl.r.summaries import *
from pyimpl.r.vegan import *
from pyimpl.values.value import Value as Value
