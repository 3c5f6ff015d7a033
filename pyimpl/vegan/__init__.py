"""Community ecology, as in the R package vegan."""
