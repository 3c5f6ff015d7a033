"""Scaling, covariance and ordination."""
