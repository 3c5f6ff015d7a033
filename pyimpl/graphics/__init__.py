"""R's base graphics on matplotlib, which is imported when the first page is drawn.

A `Device` holds the graphical parameters and hands out pages. Each plot is a `Panel` on a page,
with a `Scale` for each direction. `marks` draws inside a panel and `margins` around it, and the
high-level functions such as `plot` only put those together.
"""
