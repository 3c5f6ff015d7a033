"""R's base graphics on matplotlib, which is imported when the first page is drawn.

A `Device` holds the graphical parameters and hands out pages. Each plot is a `Panel` on a page,
with a `Scale` for each direction. `marks` and `lettering` make the artists, `margins` lays out
axes and titles, and R's functions only put those together.
"""
