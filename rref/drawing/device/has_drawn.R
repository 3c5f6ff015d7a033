function() {
  canvas <- getOption("rref.canvas")
  canvas$keep_all()
  before <- canvas$extent
  # `par` and `layout` are noted on the old page, and draw nothing.
  inks <- function(page) sum(vapply(as.list(page$record[[1L]]), function(entry) {
    routine <- entry[[2L]][[1L]]
    !(is.list(routine) && isTRUE(routine$name %in% c("C_par", "C_layout", "palette", "palette2")))
  }, NA))
  canvas$extent <- sum(vapply(canvas$pages, inks, 0)) + length(canvas$pages) + canvas$grid_pages
  canvas$extent != if (is.null(before)) 0 else before
}
