"""Devices, coordinates, fonts and marks: what every plot is drawn with."""
