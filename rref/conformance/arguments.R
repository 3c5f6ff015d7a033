function(index) {
  case <- globalenv()$.case
  call <- case$.statements[[index]]
  seed <- globalenv()$.Random.seed
  on.exit(assign(".Random.seed", seed, globalenv()))
  given <- as.list(call)[-1L]
  symbols <- vapply(given, function(e) if (is.symbol(e)) as.character(e) else NA_character_, "")
  by_name <- deparse(call[[1L]], backtick = FALSE)[1L] %in% c("$", "$<-")
  values <- lapply(seq_along(given), function(i) {
    if (identical(symbols[[i]], "")) NULL
    else if (by_name && i == 2L) as.character(given[[i]])
    else eval(given[[i]], case)
  })
  list(if (is.null(names(given))) character(length(given)) else names(given), symbols, values, call)
}
