"""What ported scripts need for R's functions, errors and scopes."""

from pyimpl.base.closures import both as both
from pyimpl.base.closures import either as either
from pyimpl.base.closures import function as function
from pyimpl.base.closures import invisible as invisible
from pyimpl.base.closures import show as show
from pyimpl.base.columns import attach as attach
from pyimpl.base.columns import attached as attached
from pyimpl.base.columns import column as column
from pyimpl.base.columns import column_numbers as column_numbers
from pyimpl.base.columns import detach as detach
from pyimpl.base.columns import subset as subset
from pyimpl.base.columns import transform as transform
from pyimpl.base.folders import setwd as setwd
from pyimpl.base.stop import attempt as attempt
from pyimpl.base.stop import conditionMessage as conditionMessage
from pyimpl.base.stop import stop as stop
from pyimpl.base.stop import stopifnot as stopifnot
from pyimpl.base.stop import suppressWarnings as suppressWarnings
from pyimpl.base.stop import tryCatch as tryCatch
from pyimpl.base.stop import warning as warning
from pyimpl.values.conditions import RError as RError
from pyimpl.values.conditions import Unsupported as Unsupported
