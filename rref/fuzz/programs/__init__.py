"""Fuzzing the translator: generated R programs, ported and run alone against R."""
