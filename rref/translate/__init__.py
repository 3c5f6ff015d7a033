"""From an R script to Python, in stages: parse, desugar, resolve, analyse, lower and emit."""
