# Each form that the ports of the first release use. forms.py is that release's port of this file.
f <- function(x, n = length(x), ...) sum(x[1:n], ...)
f(c(1, NA, 3), na.rm = TRUE)
a.b <- 1; a_b <- 2; lambda <- 1 / 0
c(a.b, a_b, lambda)
x <- c(1, 3, 4); y <- c(2, 5, 9)
cbind(x, y)
coef(lm(y ~ x))
d <- data.frame(u = x, v = y)
with(d, u + v)
within(d, z <- u + v)
subset(d, u > 1, select = v)
transform(d, w = u * 2)
attach(d)
mean(u)
detach(d)
failed <- try(solve(matrix(0, 2, 2)), silent = TRUE)
inherits(failed, "try-error")
tryCatch(stop("no"), error = function(e) conditionMessage(e))
tools <- list(f = mean)
tools$f(x)
tools$absent
titled <- function(x, how = c("short", "long")) paste(deparse(substitute(x)), match.arg(how))
titled(x + y)
print.shape <- function(x, ...) cat("a shape of", x$side, "\n")
area <- function(s, ...) UseMethod("area")
area.shape <- function(s, ...) s$side^2
summary.shape <- function(object, ...) "four sides"
square <- structure(list(side = 2), class = "shape")
square
area(square)
summary(square)
count <- 0
bump <- function(by) { if (missing(by)) by <- 1; count <<- count + by; invisible(count) }
for (i in 1:3) if (i > 1 && count < 5) bump()
count
switch("b", a = 1, b = , c = 3)
sapply(1:3, function(i) i^2)
do.call(rbind, lapply(1:2, function(i) c(k = i)))
m <- matrix(1:4, 2); m[1, ] <- 0L; colnames(m) <- c("p", "q"); m
set.seed(1); replicate(2, rnorm(1))
summary(prcomp(swiss, scale. = TRUE))
