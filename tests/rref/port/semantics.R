# Where R's meaning and Python's differ. Every statement must port and verify.
rm(list = ls(all = TRUE))
n <- 4; ls()
-2^2; 2^-1; (-8)^(1/3); 1:n-1; 1/0; -1 %/% 0; 5 %% -2; 1:0; 1/-0; 2^3^2; TRUE + TRUE; !1 > 2
M <- matrix(1:4, nc = 2)
M * M %*% M; -M %*% M; M %*% M / 2; 1 < 2 & 3 > 4 | !FALSE; (1 < 2) == TRUE; "a" < "B"
1e3; 100000; 0x10; 1e-300; 123456789012345678; 5L / 2L; 3 - 1L; 2i * 2i; 'it\'s "x"\n'; r"(a\b)"

# Names.
a.b <- 1; a_b <- 2; lambda <- 3; r <- 4; print <- 5; `odd name` <- 6; 总氮 <- 7; .hidden <- 8
c(a.b, a_b, lambda, r, print, `odd name`, 总氮, .hidden)
c <- c(c = 1, 2); t <- t(c); c(t, c)
x <- T; T <- 0; T + x; F; rm(T)
e <- eigen(M %*% t(M)); e$val; e$vector[, 1]
fields <- list(a.b = 1, a_b = 2, type = "t", lambda = 3); fields$a.b; fields$a_b; fields$type; is.null(fields$no)
seq(0, 1, length = 3); prcomp(USArrests, scale = T)$sdev
sum <- sum(1:3); apply(M, 1, sum); apply(M, 2, "max"); sapply(1:2, "-")

# Values are copied.
y <- M; y[1, ] <- 0; M
v <- e$vectors; v[1] <- 9; e$vectors[1] == 9
p <- q <- numeric(2); p[1] <- 1; q
z <- NULL; z[3] <- 1; z; NULL
l <- list(); l$a$b <- 1; l[["k"]][2] <- 5; l$a$b[3] <- 2; l
names(p) <- c("u", "v"); names(p)[2] <- "w"; p
dimnames(y) <- list(c("a", "b"), NULL); rownames(y)[1] <- "z"; diag(y) <- 7; y
d <- head(iris); d$new[d$Sepal.Length > 5] <- 1; d[2, ]$Sepal.Width <- 0; levels(d$Species)[1] <- "s"; d
(w <- 1:3); (w[2] <- 10L); 5 -> u; sqrt(k <- 16); k
iris <- iris[1:2, 1:2]; iris
pi <- pi * 2; pi

# Control flow.
total <- 0
for (i in 1:5) {
  if (i == 2) next else if (i > 4) break
  total <- total + i  # a comment that stays
}
while (total > 1 && !is.na(total)) total <- total / 2
repeat { total <- total + 1; if (total > 3) break }
if (total > 100) "large" else "small"
if (FALSE) 1
kind <- if (n > 3) "many" else "few"
size <- if (n > 3) { tmp <- n; tmp * 2 } else 0
switch(kind, few = , some = 1, many = 2, 3)
NA && FALSE; NA || TRUE
for (name in c("a", "b")) cat(name, "\n")
G <- matrix(0, n, n); for (i in 1:n) for (j in seq_len(i)) G[i, j] <- i / j; G

# Functions.
scale.by <- function(x, by = max(x), ...) { x <- x + 1; round(x / by, ...) }
scale.by(1:3, digits = 2); scale.by(b = 2, 1:3)
change <- function(m) { m[1] <- 0; m }
change(M); M
shadow <- function() { n <- n + 1; M[1] <- n; M }
shadow(); n
count <- 0
bump <- function() count <<- count + 1
bump(); bump(); count
counter <- function() { i <- 0; function() { i <<- i + 1; i } }
tick <- counter(); tick(); tick()
ratio <- function(a, b = 0) a / b
ratio(1)
quiet <- function(x) if (x > 0) x else invisible(x)
quiet(1); quiet(-1)
last <- function(x) y <- x * 2
last(1); print(last(1))
fact <- function(k) { if (k <= 1) return(1); k * fact(k - 1) }
fact(20)
given <- function(a, b) if (missing(b)) a else a + b
given(1); given(1, 2)
joined <- function(...) paste(..., "end", sep = "-")
joined("a", 1)
"%+%" <- function(a, b) paste(a, b); "a" %+% "b"
"second<-" <- function(x, value) { x[2] <- value; x }; second(w) <- 0L; w
sapply(1:3, \(k) k^2); sapply(1:2, function(k) { j <- k + 1; j * 2 })
(function(x) x + 1)(1)
do.call(rbind, lapply(1:2, function(k) c(k, -k)))
1:4 |> rev() |> head(2)
tryCatch(solve(matrix(0, 2, 2)), error = function(e) "singular")
try(log("a"), silent = TRUE)
nan <- suppressWarnings(sqrt(-1)); as.integer("x")

# Names that R takes from the code.
height <- c(1, 2); cbind(height, 2 * height, M); data.frame(height, log(height), M); table(height)
with(mtcars, tapply(mpg, cyl, mean)); subset(mtcars, mpg > 32 & hp > n, select = c(mpg, disp:hp))
attach(cars); mean(speed); detach(cars)
plot(height, height^2); plot(height); plot(M); plot(mpg ~ wt, data = mtcars, col = cyl)

hist(height); matplot(height, M); shapiro.test(cars$dist); t.test(cars$speed, mu = 15)
fit <- lm(dist ~ speed, cars, subset = speed > n); summary(fit); anova(fit); plot(cars); abline(fit)

# Random numbers, with and without a seed.
unseeded <- rnorm(2); set.seed(7); sample(5); replicate(2, mean(runif(3)))

# Statements inside expressions, and in arguments that R evaluates late.
total <- 1 + { part <- 2; part * 3 }; c(switch("b", a = 1, b = 2), suppressWarnings(as.integer("x")))
halves <- function(v) { s <- 1 + { h <- v / 2; h }; tryCatch({ k <- s + h }, error = function(e) 0); k }; halves(4)
tryCatch({ inverse <- solve(diag(2)); print(inverse) }, error = function(e) "singular")
tryCatch(stop("no"), error = function(e) cat("caught\n")); tryCatch(1, error = function(e) cat("caught\n"))
failed <- try(solve(matrix(0, 2, 2)), silent = TRUE); inherits(failed, "try-error"); class(try(1))
stopifnot(exprs = { total > 0; part == 2 }); local({ part <- 5; part + 1 }); suppressMessages({ message("a"); 1 })
briefly <- function(x) { old <- options(digits = 3); on.exit(options(old)); print(x) }; briefly(pi); pi

# Functions as values.
measures <- list(mean = mean, spread = function(x) diff(range(x))); measures$top <- function(x) max(x)
sapply(measures, function(f) f(1:4)); measures$spread(1:4); for (each in measures) print(each(2:3))
larger <- Vectorize(function(i, j) max(i, j)); outer(1:2, 1:2, larger)
with(cars, sapply(1:2, function(speed) { twice <- 2 * speed; twice + dist[1] }))

# What a script asks about itself.
if (!exists("fresh")) fresh <- 1; exists("fresh"); rm(fresh); exists("fresh")
titled <- function(x, how = c("short", "long")) paste(deparse(substitute(x)), match.arg(how)); titled(M %*% t(M), "l"); titled(x = M)
spectrum <- eigen(diag(2)); spectrum$loadings; pair <- list(a = 1); pair$nothing
read.table(textConnection("a b\n1 2"), header = TRUE)

# The script's own S3 methods.
print.shape <- function(x, ...) { cat("a shape of", x$side, "\n"); invisible(x) }; summary.shape <- function(object, ...) cat("square\n")
area <- function(s, ...) UseMethod("area"); area.shape <- function(s, ...) s$side^2; area.default <- function(s, ...) NA
square <- structure(list(side = 2), class = "shape"); square; list(square); summary(square); summary(height); area(square); area(1)
drawn <- function(x) plot(x); drawn(1:3)
curve(sin, 0, pi); curve(x^2 / 10, add = TRUE, col = 2); curve(dnorm(x), from = -1, to = 1, n = 11)
grouped <- by(trees[, 1:2], trees$Height > 75, cov); grouped; plot(dist(1:3), dist(c(1, 4, 9)))

# Names given as strings, elements that are absent, and columns made in turn.
assign("given", 1:3); get("given") * 2; options(stringsAsFactors = FALSE, digits = 7)
system.time(timed <- solve(diag(2))); timed
gathered <- list(); for (i in 1:2) gathered$all <- c(gathered$all, i); gathered; women$age
absent <- function(m) { parts <- svd(m); parts$values }; absent(diag(2)); eigen(diag(2))$d
within(head(women, 3), { k <- 2; ratio <- weight / height * k; height <- height + length(k) })
cbind.data.frame(given, `a b` = 4:6, given * 2); data(state); state.area[1:2]
as.data.frame.matrix(table(mtcars$am, mtcars$vs)); optimise(function(x, a) (x - a)^2, c(0, 3), a = 1)$minimum
data(iris); suppressMessages(library(MASS)); rule <- lda(Species ~ ., iris); table(predict(rule)$class); left_out <- lda(Species ~ ., iris, CV = TRUE)
dir.create("made"); dir.create("made"); write.csv(women, "made/women.csv"); read.csv("made/women.csv")[1, ]
matrix(, 2, 2); array(, c(1, 2)); apply(matrix(, 0, 2), 2, length)
