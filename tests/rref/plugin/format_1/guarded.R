d <- read.csv("table.csv")
z <- scale(d)
s <- cov(z)
only.here <- 1
print(s)
