"""Classical analyses and tests."""

from pyimpl.base.merge import merge as merge
from pyimpl.mass.lda import lda as lda
from pyimpl.stats.aov import aov as aov
from pyimpl.stats.aov import manova as manova
from pyimpl.stats.aov import summary_aov as summary_aov
from pyimpl.stats.brent import optimize as optimize
from pyimpl.stats.brent import uniroot as uniroot
from pyimpl.stats.chisq_test import chisq_test as chisq_test
from pyimpl.stats.descriptive import fivenum as fivenum
from pyimpl.stats.descriptive import relevel as relevel
from pyimpl.stats.descriptive import xtabs as xtabs
from pyimpl.stats.influence import cooks_distance as cooks_distance
from pyimpl.stats.influence import hatvalues as hatvalues
from pyimpl.stats.influence import rstandard as rstandard
from pyimpl.stats.influence import rstudent as rstudent
from pyimpl.stats.lm_parts import nobs as nobs
from pyimpl.stats.poly import poly as poly
from pyimpl.stats.random_draws import jitter as jitter
from pyimpl.stats.random_draws import rbinom as rbinom
from pyimpl.stats.random_draws import rgamma as rgamma
