"""Judging a port that someone else wrote, by the results of its R script.

The results are what the script prints, writes and draws, and the variables that nothing later
reads. Other variables only help to find where the two scripts part.
"""
