"""Linear models, distributions and tests."""

# This registers the method of `predict`.
from pyimpl.stats import lm_predict  # noqa: F401
from pyimpl.stats.anova import anova as anova
from pyimpl.stats.cancor import cancor as cancor
from pyimpl.stats.coefficient_table import format_pval as format_pval
from pyimpl.stats.coefficient_table import printCoefmat as printCoefmat
from pyimpl.stats.cor_test import cor_test as cor_test
from pyimpl.stats.distributions import dchisq as dchisq
from pyimpl.stats.distributions import df as df
from pyimpl.stats.distributions import dnorm as dnorm
from pyimpl.stats.distributions import dt as dt
from pyimpl.stats.distributions import pchisq as pchisq
from pyimpl.stats.distributions import pf as pf
from pyimpl.stats.distributions import pnorm as pnorm
from pyimpl.stats.distributions import ppoints as ppoints
from pyimpl.stats.distributions import pt as pt
from pyimpl.stats.distributions import qchisq as qchisq
from pyimpl.stats.distributions import qf as qf
from pyimpl.stats.distributions import qnorm as qnorm
from pyimpl.stats.distributions import qt as qt
from pyimpl.stats.lm import lm as lm
from pyimpl.stats.lm_parts import AIC as AIC
from pyimpl.stats.lm_parts import BIC as BIC
from pyimpl.stats.lm_parts import coef as coef
from pyimpl.stats.lm_parts import coefficients as coefficients
from pyimpl.stats.lm_parts import confint as confint
from pyimpl.stats.lm_parts import deviance as deviance
from pyimpl.stats.lm_parts import df_residual as df_residual
from pyimpl.stats.lm_parts import fitted_values as fitted_values
from pyimpl.stats.lm_parts import logLik as logLik
from pyimpl.stats.lm_parts import resid as resid
from pyimpl.stats.lm_parts import residuals as residuals
from pyimpl.stats.lm_parts import vcov as vcov
from pyimpl.stats.shapiro_test import shapiro_test as shapiro_test
from pyimpl.stats.t_test import t_test as t_test
