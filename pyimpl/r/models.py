"""Formulas, model matrices and missing values."""

from pyimpl.base.frames.as_is import I as I
from pyimpl.stats.models.formula import all_vars as all_vars
from pyimpl.stats.models.formula import as_formula as as_formula
from pyimpl.stats.models.formula import formula as formula
from pyimpl.stats.models.model_frame import model_frame as model_frame
from pyimpl.stats.models.model_matrix import model_matrix as model_matrix
from pyimpl.stats.models.na_action import complete_cases as complete_cases
from pyimpl.stats.models.na_action import na_exclude as na_exclude
from pyimpl.stats.models.na_action import na_fail as na_fail
from pyimpl.stats.models.na_action import na_omit as na_omit
from pyimpl.stats.models.na_action import na_pass as na_pass
