"""Mathematics, reductions, sorting, matching, strings and groups."""

from pyimpl.base.elementwise import append as append
from pyimpl.base.elementwise import diff as diff
from pyimpl.base.elementwise import ifelse as ifelse
from pyimpl.base.elementwise import pmax as pmax
from pyimpl.base.elementwise import pmin as pmin
from pyimpl.base.elementwise import replace as replace
from pyimpl.base.elementwise import xor as xor
from pyimpl.base.lapply import Reduce as Reduce
from pyimpl.base.lapply import do_call as do_call
from pyimpl.base.lapply import lapply as lapply
from pyimpl.base.lapply import mapply as mapply
from pyimpl.base.lapply import replicate as replicate
from pyimpl.base.lapply import sapply as sapply
from pyimpl.base.matching import duplicated as duplicated
from pyimpl.base.matching import intersect as intersect
from pyimpl.base.matching import is_in as is_in
from pyimpl.base.matching import match as match
from pyimpl.base.matching import setdiff as setdiff
from pyimpl.base.matching import union as union
from pyimpl.base.matching import unique as unique
from pyimpl.base.matching import which as which
from pyimpl.base.matching import which_max as which_max
from pyimpl.base.matching import which_min as which_min
from pyimpl.base.mathematics import Arg as Arg
from pyimpl.base.mathematics import Conj as Conj
from pyimpl.base.mathematics import Im as Im
from pyimpl.base.mathematics import Mod as Mod
from pyimpl.base.mathematics import Re as Re
from pyimpl.base.mathematics import abs_
from pyimpl.base.mathematics import acos as acos
from pyimpl.base.mathematics import asin as asin
from pyimpl.base.mathematics import atan as atan
from pyimpl.base.mathematics import atan2 as atan2
from pyimpl.base.mathematics import ceiling as ceiling
from pyimpl.base.mathematics import choose as choose
from pyimpl.base.mathematics import cos as cos
from pyimpl.base.mathematics import cosh as cosh
from pyimpl.base.mathematics import cummax as cummax
from pyimpl.base.mathematics import cummin as cummin
from pyimpl.base.mathematics import cumprod as cumprod
from pyimpl.base.mathematics import cumsum as cumsum
from pyimpl.base.mathematics import exp as exp
from pyimpl.base.mathematics import expm1 as expm1
from pyimpl.base.mathematics import factorial as factorial
from pyimpl.base.mathematics import floor as floor
from pyimpl.base.mathematics import gamma as gamma
from pyimpl.base.mathematics import lgamma as lgamma
from pyimpl.base.mathematics import log as log
from pyimpl.base.mathematics import log1p as log1p
from pyimpl.base.mathematics import log2 as log2
from pyimpl.base.mathematics import log10 as log10
from pyimpl.base.mathematics import sign as sign
from pyimpl.base.mathematics import sin as sin
from pyimpl.base.mathematics import sinh as sinh
from pyimpl.base.mathematics import sqrt as sqrt
from pyimpl.base.mathematics import tan as tan
from pyimpl.base.mathematics import tanh as tanh
from pyimpl.base.mathematics import trunc as trunc
from pyimpl.base.paste import file_path as file_path
from pyimpl.base.paste import paste as paste
from pyimpl.base.paste import paste0 as paste0
from pyimpl.base.paste import sprintf as sprintf
from pyimpl.base.paste import toString as toString
from pyimpl.base.reductions import all_, any_, max_, min_, range_, sum_
from pyimpl.base.reductions import mean as mean
from pyimpl.base.reductions import prod as prod
from pyimpl.base.sort import order as order
from pyimpl.base.sort import rank as rank
from pyimpl.base.sort import rev as rev
from pyimpl.base.sort import sort as sort
from pyimpl.base.split import cut as cut
from pyimpl.base.split import split as split
from pyimpl.base.split import tapply as tapply
from pyimpl.base.strings import basename as basename
from pyimpl.base.strings import file_exists as file_exists
from pyimpl.base.strings import grep as grep
from pyimpl.base.strings import grepl as grepl
from pyimpl.base.strings import gsub as gsub
from pyimpl.base.strings import nchar as nchar
from pyimpl.base.strings import strsplit as strsplit
from pyimpl.base.strings import sub as sub
from pyimpl.base.strings import substr as substr
from pyimpl.base.strings import substring as substring
from pyimpl.base.strings import tolower as tolower
from pyimpl.base.strings import toupper as toupper
from pyimpl.base.strings import trimws as trimws
from pyimpl.stats.location import median as median
from pyimpl.stats.location import quantile as quantile
from pyimpl.stats.location import sd as sd

abs = abs_

sum = sum_

min = min_

max = max_

range = range_

any = any_

all = all_
