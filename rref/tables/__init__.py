"""Reading a user's own table, and saying how it was read."""

from rref.tables.grid import UnreadableTable as UnreadableTable
from rref.tables.table import Table as Table
from rref.tables.table import read_table as read_table
