"""Linear models, distributions and tests."""

# This registers the method of `predict`.
from pyimpl.stats.distributions.continuous import dchisq as dchisq
from pyimpl.stats.distributions.continuous import df as df
from pyimpl.stats.distributions.continuous import dnorm as dnorm
from pyimpl.stats.distributions.continuous import dt as dt
from pyimpl.stats.distributions.continuous import pchisq as pchisq
from pyimpl.stats.distributions.continuous import pf as pf
from pyimpl.stats.distributions.continuous import pnorm as pnorm
from pyimpl.stats.distributions.continuous import ppoints as ppoints
from pyimpl.stats.distributions.continuous import pt as pt
from pyimpl.stats.distributions.continuous import qchisq as qchisq
from pyimpl.stats.distributions.continuous import qf as qf
from pyimpl.stats.distributions.continuous import qnorm as qnorm
from pyimpl.stats.distributions.continuous import qt as qt
from pyimpl.stats.models import lm_predict  # noqa: F401
from pyimpl.stats.models.anova import anova as anova
from pyimpl.stats.models.coefficient_table import format_pval as format_pval
from pyimpl.stats.models.coefficient_table import printCoefmat as printCoefmat
from pyimpl.stats.models.lm import lm as lm
from pyimpl.stats.models.lm_parts import AIC as AIC
from pyimpl.stats.models.lm_parts import BIC as BIC
from pyimpl.stats.models.lm_parts import coef as coef
from pyimpl.stats.models.lm_parts import coefficients as coefficients
from pyimpl.stats.models.lm_parts import confint as confint
from pyimpl.stats.models.lm_parts import deviance as deviance
from pyimpl.stats.models.lm_parts import df_residual as df_residual
from pyimpl.stats.models.lm_parts import fitted_values as fitted_values
from pyimpl.stats.models.lm_parts import logLik as logLik
from pyimpl.stats.models.lm_parts import resid as resid
from pyimpl.stats.models.lm_parts import residuals as residuals
from pyimpl.stats.models.lm_parts import vcov as vcov
from pyimpl.stats.multivariate.cancor import cancor as cancor
from pyimpl.stats.tests.cor_test import cor_test as cor_test
from pyimpl.stats.tests.shapiro_test import shapiro_test as shapiro_test
from pyimpl.stats.tests.t_test import t_test as t_test
