function(codes, cex) {
  file <- tempfile()
  previous <- grDevices::dev.cur()
  hooks <- getHook("before.plot.new")
  setHook("before.plot.new", NULL, "replace")
  on.exit({
    setHook("before.plot.new", hooks, "replace")
    unlink(file)
    if (previous > 1L) grDevices::dev.set(previous)
  })
  grDevices::pdf(file, 7, 7, compress = FALSE, useDingbats = FALSE, colormodel = "srgb")
  graphics::par(mar = rep(0, 4))
  for (code in codes) {
    graphics::plot.new()
    graphics::points(0.5, 0.5, pch = code, cex = cex, col = "red", bg = "blue")
  }
  grDevices::dev.off()
  lines <- readLines(file, warn = FALSE, skipNul = TRUE)
  starts <- which(lines == "stream")
  ends <- which(lines == "endstream")
  vapply(seq_along(codes), function(i) paste(lines[starts[i]:ends[i]], collapse = " "), "")
}
