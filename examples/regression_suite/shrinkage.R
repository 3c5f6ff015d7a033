# The reference: a covariance matrix shrunk toward its diagonal, and its leading axes.
shrunk_cov <- function(x, weight) {
  s <- cov(x)
  (1 - weight) * s + weight * diag(diag(s))
}

leading_axes <- function(x, weight, k) eigen(shrunk_cov(x, weight))$vectors[, 1:k]
