"""Writing text, tabulating, and reading and writing files."""

from pyimpl.base.frames.table import addmargins as addmargins
from pyimpl.base.frames.table import margin_table as margin_table
from pyimpl.base.frames.table import marginSums as marginSums
from pyimpl.base.frames.table import prop_table as prop_table
from pyimpl.base.frames.table import proportions as proportions
from pyimpl.base.frames.table import table as table
from pyimpl.base.io.cat import cat as cat
from pyimpl.base.io.cat import message as message
from pyimpl.base.io.cat import readLines as readLines
from pyimpl.base.io.cat import writeLines as writeLines
from pyimpl.base.io.read_rds import load as load
from pyimpl.base.io.read_rds import readRDS as readRDS
from pyimpl.base.io.scan import scan as scan
from pyimpl.utils.read_table import read_csv as read_csv
from pyimpl.utils.read_table import read_csv2 as read_csv2
from pyimpl.utils.read_table import read_delim as read_delim
from pyimpl.utils.read_table import read_delim2 as read_delim2
from pyimpl.utils.read_table import read_table as read_table
from pyimpl.utils.read_table import type_convert as type_convert
from pyimpl.utils.str import str_
from pyimpl.utils.write_table import write_csv as write_csv
from pyimpl.utils.write_table import write_csv2 as write_csv2
from pyimpl.utils.write_table import write_table as write_table

str = str_
