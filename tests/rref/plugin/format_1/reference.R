centred_means <- function(x) colMeans(scale(x))
