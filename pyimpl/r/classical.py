"""Classical analyses and tests."""

from pyimpl.base.frames.merge import merge as merge
from pyimpl.mass.lda import lda as lda
from pyimpl.stats.brent import optimize as optimize
from pyimpl.stats.brent import uniroot as uniroot
from pyimpl.stats.distributions.random_draws import jitter as jitter
from pyimpl.stats.distributions.random_draws import rbinom as rbinom
from pyimpl.stats.distributions.random_draws import rgamma as rgamma
from pyimpl.stats.models.aov import aov as aov
from pyimpl.stats.models.aov import manova as manova
from pyimpl.stats.models.aov import summary_aov as summary_aov
from pyimpl.stats.models.influence import cooks_distance as cooks_distance
from pyimpl.stats.models.influence import hatvalues as hatvalues
from pyimpl.stats.models.influence import rstandard as rstandard
from pyimpl.stats.models.influence import rstudent as rstudent
from pyimpl.stats.models.lm_parts import nobs as nobs
from pyimpl.stats.models.poly import poly as poly
from pyimpl.stats.models.tabulating import fivenum as fivenum
from pyimpl.stats.models.tabulating import relevel as relevel
from pyimpl.stats.models.tabulating import xtabs as xtabs
from pyimpl.stats.tests.chisq_test import chisq_test as chisq_test
