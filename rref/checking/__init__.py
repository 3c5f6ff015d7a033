"""Judging users' own Python against R."""
