function() {
  canvas <- getOption("rref.canvas")
  if (is.null(canvas)) return(NULL)
  canvas$close_all()
  if (!identical(grDevices::palette(), canvas$palette)) {
    grDevices::pdf(NULL)
    grDevices::palette(canvas$palette)
    grDevices::dev.off()
  }
  options(canvas$options)
  if ("rref:canvas" %in% search()) detach("rref:canvas")
  for (name in names(canvas$hooks)) setHook(name, canvas$hooks[[name]], "replace")
  if (canvas$previous %in% grDevices::dev.list()) grDevices::dev.set(canvas$previous)
  NULL
}
