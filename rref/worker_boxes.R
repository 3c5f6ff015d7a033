max_nesting <- 100L
is_box <- function(x) !is.null(attr(x, ".rref.box", exact = TRUE))
is_vector <- function(x) {
  switch(typeof(x), "NULL" = , logical = , integer = , double = , complex = , character = ,
         raw = , list = !isS4(x) && !is_box(x), FALSE)
}
holds_opaque <- function(x, depth) {
  if (depth > max_nesting) stop("a value nested more than 100 deep cannot cross from R")
  if (!is_vector(x)) return(TRUE)
  if (is.list(x) && any(vapply(unclass(x), holds_opaque, NA, depth + 1L))) return(TRUE)
  for (a in names(kept <- attributes(x))) if (holds_opaque(kept[[a]], depth + 1L)) return(TRUE)
  FALSE
}
# The attributes as stored, so that compact row names stay compact.
map_parts <- function(x, f) {
  kept <- attributes(x)
  if (!is.null(kept[["row.names"]])) kept[["row.names"]] <- .row_names_info(x, 0L)
  attributes(x) <- NULL
  if (is.list(x)) x <- lapply(x, f)
  attributes(x) <- lapply(kept, f)
  x
}
box <- function(x, depth = 0L) {
  if (!holds_opaque(x, depth)) return(x)
  if (is_vector(x)) return(map_parts(x, function(e) box(e, depth + 1L)))
  classes <- oldClass(x)
  lines <- deparse(x, width.cutoff = 500L, control = c("keepInteger", "keepNA"))
  text <- paste(lines, collapse = "\n")
  parts <- list(typeof(x), text, if (is.null(classes)) list() else list(class = c(classes)),
                serialize(x, NULL))
  `attr<-`(parts, ".rref.box", TRUE)
}
unbox <- function(x) {
  if (!is_box(x)) return(if (is.null(x)) x else map_parts(x, unbox))
  if (!is.null(x[[4L]])) return(unserialize(x[[4L]]))
  code <- str2lang(x[[2L]])
  if ("formula" %in% x[[3L]]$class) stats::as.formula(code, globalenv()) else code
}
