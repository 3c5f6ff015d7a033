"""Random numbers."""

from pyimpl.base.vectors.random import RNGkind as RNGkind
from pyimpl.base.vectors.random import random_seed as random_seed
from pyimpl.base.vectors.random import set_random_seed as set_random_seed
from pyimpl.base.vectors.random import set_seed as set_seed
from pyimpl.base.vectors.sample import sample as sample
from pyimpl.base.vectors.sample import sample_int as sample_int
from pyimpl.stats.distributions.random_draws import rchisq as rchisq
from pyimpl.stats.distributions.random_draws import rexp as rexp
from pyimpl.stats.distributions.random_draws import rnorm as rnorm
from pyimpl.stats.distributions.random_draws import rt as rt
from pyimpl.stats.distributions.random_draws import runif as runif
