sort_as_en_us <- function() {
  suppressWarnings(Sys.setlocale("LC_COLLATE", "en_US.UTF-8"))
  if (capabilities("ICU")) {
    icuSetCollate(locale = "none")
    icuSetCollate(locale = "en_US")
  }
}
variables <- function() unclass(Sys.getenv())
categories <- c("LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME")

options(warn = 0, useFancyQuotes = TRUE, device = function(...) grDevices::pdf(NULL, ...))
sort_as_en_us()
initial <- list(options = options(), search = search(), namespaces = loadedNamespaces(),
                libraries = .libPaths(), variables = variables(),
                locale = vapply(categories, Sys.getlocale, ""))

# A namespace stays loaded, so it must keep the options that it set as it loaded.
set_by_packages <- function(names) {
  owned <- logical(length(names))
  for (package in setdiff(loadedNamespaces(), initial$namespaces)) {
    hook <- deparse(asNamespace(package)$.onLoad)
    words <- unlist(strsplit(hook, "[^[:alnum:]._]+"))
    owned <- owned | startsWith(names, paste0(package, ".")) | names %in% words
  }
  owned
}
restore_options <- function() {
  options(initial$options)
  added <- setdiff(names(.Options), names(initial$options))
  if (length(added)) added <- added[!set_by_packages(added)]
  options(`names<-`(vector("list", length(added)), added))
}
reset <- function(seed) {
  # Not closeAllConnections(), which collects garbage first and so takes ten times as long.
  sink(type = "message")
  for (i in seq_len(sink.number())) sink()
  for (i in setdiff(getAllConnections(), 0:2)) close(getConnection(i))
  grDevices::graphics.off()
  for (category in categories) Sys.setlocale(category, initial$locale[[category]])
  sort_as_en_us()
  restore_options()
  for (name in search()) {
    if (!name %in% initial$search) detach(name, character.only = TRUE, force = TRUE)
  }
  if (!identical(search(), initial$search)) stop("a default package was detached")
  if (!identical(now <- variables(), initial$variables)) {
    Sys.unsetenv(setdiff(names(now), names(initial$variables)))
    do.call(Sys.setenv, as.list(initial$variables))
  }
  .libPaths(initial$libraries, include.site = FALSE)
  grDevices::palette("default")
  rm(list = names(globalenv()), envir = globalenv())
  RNGkind("default", "default", "default")
  if (is.null(seed)) rm(".Random.seed", envir = globalenv()) else set.seed(seed)
  list(value = NULL, visible = FALSE)
}
