"""Classical analyses and tests."""

from pyimpl.base.merge import merge as merge
from pyimpl.mass.lda import lda as lda
from pyimpl.stats.aov import aov as aov
from pyimpl.stats.aov import manova as manova
from pyimpl.stats.chisq_test import chisq_test as chisq_test
from pyimpl.stats.descriptive import fivenum as fivenum
from pyimpl.stats.descriptive import relevel as relevel
from pyimpl.stats.descriptive import xtabs as xtabs
from pyimpl.stats.influence import cooks_distance as cooks_distance
from pyimpl.stats.influence import hatvalues as hatvalues
from pyimpl.stats.influence import rstandard as rstandard
from pyimpl.stats.influence import rstudent as rstudent
