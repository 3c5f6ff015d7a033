"""R's functions with R's numbers, labels, errors and text: numpy and pandas in and out."""

from pyimpl import r as r
from pyimpl.plain.functions import *
from pyimpl.values.conditions import RError as RError
from pyimpl.values.conditions import RWarning as RWarning
from pyimpl.values.conditions import Unsupported as Unsupported
from pyimpl.values.to_python import Record as Record
