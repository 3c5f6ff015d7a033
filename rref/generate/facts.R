# What R says of each function: its formals, its generics, its methods, and the generics that it calls.
function(names, packages, is_harmless, basic_classes) {
  homes <- c("base", "stats", "graphics", "utils", "grDevices", "MASS", "vegan")
  for (package in homes) loadNamespace(package)
  tables <- lapply(homes, function(p)
    if (p == "base") .S3_methods_table else getNamespaceInfo(p, "S3methods")[, 1:2])
  methods <- matrix(unlist(do.call(rbind, tables)), ncol = 2L)

  # The groups and the internal generics are those of ?groupGeneric and ?InternalMethods.
  members <- function(...) unlist(lapply(c(...), methods::getGroupMembers, recursive = TRUE))
  groups <- list(Ops = c(members("Ops"), "!"), Math = members("Math", "Math2"),
                 Summary = members("Summary"), Complex = members("Complex"), matrixOps = "%*%")
  internal <- c(.S3PrimitiveGenerics, "[", "[[", "$", "[<-", "[[<-", "$<-", "as.vector", "cbind",
                "rbind", "unlist", "nchar", "lengths", "rep_len", unlist(groups))
  dispatched_by <- function(code) {
    if (!is.call(code)) NULL
    else if (identical(code[[1L]], quote(UseMethod))) code[[2L]]
    else unlist(lapply(as.list(code), function(part) if (!missing(part)) dispatched_by(part)))
  }
  generics_of <- function(name, f) {
    if (name %in% internal) {
      synonym <- if (name == "as.numeric") "as.double"
      c(name, synonym, names(Filter(function(group) name %in% group, groups)))
    } else unique(dispatched_by(body(f)))
  }

  # An object of a class that has a method for each of these shows which of them a function calls.
  probed <- c("length", "[", "[[", "$", "as.character", "as.list", "as.double", "as.matrix",
              "as.data.frame", "names", "dim", "dimnames", "c", "xtfrm", "format", "is.na", "rev",
              "unique", "sort", "mean", "t", "rep", "Ops", "Math", "Summary")
  reached <- character()
  for (generic in probed) local({
    noted <- generic
    registerS3method(noted, "rref_probe", function(...) {
      reached <<- c(reached, noted)
      NextMethod()
    }, envir = baseenv())
  })
  reaches_of <- function(f) {
    reached <<- character()
    for (x in list(c(2, 1, 3), list(a = 1, b = 2), matrix(c(2, 1, 1, 3), 2L))) {
      class(x) <- "rref_probe"
      for (rest in list(list(), list(1), list(identity))) utils::capture.output(invisible(
        tryCatch(suppressWarnings(suppressMessages(do.call(f, c(list(x), rest)))), error = identity)
      ))
    }
    sort(unique(reached), method = "radix")
  }

  Map(function(name, package, is_harmless) {
    home <- asNamespace(package)
    f <- get(name, home)
    generics <- as.character(generics_of(name, f))
    formals_of <- function(class) {
      method <- if (length(generics)) utils::getS3method(generics[1L], class, TRUE, home)
      if (is.null(method) && class == "default") method <- args(f)
      as.character(if (is.function(method)) names(formals(args(method))))
    }
    own <- methods[methods[, 1L] == name, 2L]
    shared <- intersect(methods[methods[, 1L] %in% generics, 2L], basic_classes)
    reaches <- if (is_harmless && !is.primitive(f)) setdiff(reaches_of(f), generics)
    list(formals = formals_of("default"), formula_formals = formals_of("formula"),
         generics = generics, is_primitive = name %in% internal,
         methods = sort(setdiff(c(own, shared), "default"), method = "radix"),
         reaches = as.character(reaches))
  }, names, packages, is_harmless)
}
