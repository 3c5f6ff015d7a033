"""Location, spread and covariance."""
