"""Tables from files, and random numbers."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = ["read_csv", "read_csv2", "read_delim", "read_table", "rnorm", "runif"]

read_csv = plain(r.read_csv)
read_csv2 = plain(r.read_csv2)
read_delim = plain(r.read_delim)
read_table = plain(r.read_table)
rnorm = plain(r.rnorm)
runif = plain(r.runif)
