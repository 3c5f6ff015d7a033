"""Mathematics, reductions, sorting, matching, strings and groups."""

from pyimpl.base.apply.lapply import Reduce as Reduce
from pyimpl.base.apply.lapply import do_call as do_call
from pyimpl.base.apply.lapply import lapply as lapply
from pyimpl.base.apply.lapply import mapply as mapply
from pyimpl.base.apply.lapply import replicate as replicate
from pyimpl.base.apply.lapply import sapply as sapply
from pyimpl.base.apply.split import cut as cut
from pyimpl.base.apply.split import split as split
from pyimpl.base.apply.split import tapply as tapply
from pyimpl.base.strings.editing import basename as basename
from pyimpl.base.strings.editing import file_exists as file_exists
from pyimpl.base.strings.editing import grep as grep
from pyimpl.base.strings.editing import grepl as grepl
from pyimpl.base.strings.editing import gsub as gsub
from pyimpl.base.strings.editing import nchar as nchar
from pyimpl.base.strings.editing import strsplit as strsplit
from pyimpl.base.strings.editing import sub as sub
from pyimpl.base.strings.editing import substr as substr
from pyimpl.base.strings.editing import substring as substring
from pyimpl.base.strings.editing import tolower as tolower
from pyimpl.base.strings.editing import toupper as toupper
from pyimpl.base.strings.editing import trimws as trimws
from pyimpl.base.strings.paste import file_path as file_path
from pyimpl.base.strings.paste import paste as paste
from pyimpl.base.strings.paste import paste0 as paste0
from pyimpl.base.strings.paste import sprintf as sprintf
from pyimpl.base.strings.paste import toString as toString
from pyimpl.base.vectors.elementwise import append as append
from pyimpl.base.vectors.elementwise import diff as diff
from pyimpl.base.vectors.elementwise import ifelse as ifelse
from pyimpl.base.vectors.elementwise import pmax as pmax
from pyimpl.base.vectors.elementwise import pmin as pmin
from pyimpl.base.vectors.elementwise import replace as replace
from pyimpl.base.vectors.elementwise import xor as xor
from pyimpl.base.vectors.matching import duplicated as duplicated
from pyimpl.base.vectors.matching import intersect as intersect
from pyimpl.base.vectors.matching import is_in as is_in
from pyimpl.base.vectors.matching import match as match
from pyimpl.base.vectors.matching import setdiff as setdiff
from pyimpl.base.vectors.matching import union as union
from pyimpl.base.vectors.matching import unique as unique
from pyimpl.base.vectors.matching import which as which
from pyimpl.base.vectors.matching import which_max as which_max
from pyimpl.base.vectors.matching import which_min as which_min
from pyimpl.base.vectors.mathematics import Arg as Arg
from pyimpl.base.vectors.mathematics import Conj as Conj
from pyimpl.base.vectors.mathematics import Im as Im
from pyimpl.base.vectors.mathematics import Mod as Mod
from pyimpl.base.vectors.mathematics import Re as Re
from pyimpl.base.vectors.mathematics import abs_
from pyimpl.base.vectors.mathematics import acos as acos
from pyimpl.base.vectors.mathematics import asin as asin
from pyimpl.base.vectors.mathematics import atan as atan
from pyimpl.base.vectors.mathematics import atan2 as atan2
from pyimpl.base.vectors.mathematics import ceiling as ceiling
from pyimpl.base.vectors.mathematics import choose as choose
from pyimpl.base.vectors.mathematics import cos as cos
from pyimpl.base.vectors.mathematics import cosh as cosh
from pyimpl.base.vectors.mathematics import cummax as cummax
from pyimpl.base.vectors.mathematics import cummin as cummin
from pyimpl.base.vectors.mathematics import cumprod as cumprod
from pyimpl.base.vectors.mathematics import cumsum as cumsum
from pyimpl.base.vectors.mathematics import exp as exp
from pyimpl.base.vectors.mathematics import expm1 as expm1
from pyimpl.base.vectors.mathematics import factorial as factorial
from pyimpl.base.vectors.mathematics import floor as floor
from pyimpl.base.vectors.mathematics import gamma as gamma
from pyimpl.base.vectors.mathematics import lgamma as lgamma
from pyimpl.base.vectors.mathematics import log as log
from pyimpl.base.vectors.mathematics import log1p as log1p
from pyimpl.base.vectors.mathematics import log2 as log2
from pyimpl.base.vectors.mathematics import log10 as log10
from pyimpl.base.vectors.mathematics import sign as sign
from pyimpl.base.vectors.mathematics import sin as sin
from pyimpl.base.vectors.mathematics import sinh as sinh
from pyimpl.base.vectors.mathematics import sqrt as sqrt
from pyimpl.base.vectors.mathematics import tan as tan
from pyimpl.base.vectors.mathematics import tanh as tanh
from pyimpl.base.vectors.mathematics import trunc as trunc
from pyimpl.base.vectors.reductions import all_, any_, max_, min_, range_, sum_
from pyimpl.base.vectors.reductions import mean as mean
from pyimpl.base.vectors.reductions import prod as prod
from pyimpl.base.vectors.sort import order as order
from pyimpl.base.vectors.sort import rank as rank
from pyimpl.base.vectors.sort import rev as rev
from pyimpl.base.vectors.sort import sort as sort
from pyimpl.stats.descriptive.location import median as median
from pyimpl.stats.descriptive.location import quantile as quantile
from pyimpl.stats.descriptive.location import sd as sd

abs = abs_

sum = sum_

min = min_

max = max_

range = range_

any = any_

all = all_
