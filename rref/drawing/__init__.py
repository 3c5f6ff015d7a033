"""Judging plots by what is drawn: R's display list against matplotlib's artists."""

from rref.drawing.canvas import Canvas as Canvas
