# What R says of each function: its formals, its generics, its methods, and the generics that it calls.
function(names, packages, is_harmless, basic_classes) {
  homes <- c("base", "stats", "graphics", "utils", "grDevices", "MASS", "vegan")
  for (package in homes) loadNamespace(package)
  tables <- lapply(homes, function(p)
    if (p == "base") .S3_methods_table else getNamespaceInfo(p, "S3methods")[, 1:2])
  methods <- matrix(unlist(do.call(rbind, tables)), ncol = 2L)
  is_optional <- homes %in% c("MASS", "vegan")
  standard <- matrix(unlist(do.call(rbind, tables[!is_optional])), ncol = 2L)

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
              "unique", "sort", "mean", "t", "rep", "summary", "Ops", "Math", "Summary")
  reached <- character()
  for (generic in probed) local({
    noted <- generic
    registerS3method(noted, "rref_probe", function(...) {
      reached <<- c(reached, noted)
      NextMethod()
    }, envir = baseenv())
  })
  objects <- lapply(list(c(2, 1, 3), list(a = 1, b = 2), matrix(c(2, 1, 1, 3), 2L)),
                    `class<-`, "rref_probe")
  frame <- data.frame(i = c(1, 2, 4))
  frame$v <- objects[[1L]]
  joined <- function(firsts, rests)
    unlist(lapply(firsts, function(x) lapply(rests, function(rest) c(list(x), rest))), FALSE)
  rests <- list(list(), list(1), list(identity))
  as_first <- joined(objects, rests)
  as_later <- joined(list(c(1, 2, 4), "%s", identity, data.frame(i = 1:3)), lapply(objects, list))
  as_column <- joined(list(frame), c(rests, list(list(frame))))
  reaches_of <- function(f, calls) {
    reached <<- character()
    utils::capture.output(for (arguments in calls)
      tryCatch(suppressWarnings(suppressMessages(do.call(f, arguments))), error = identity))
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
    reaches <- function(calls, apart_from)
      as.character(if (is_harmless) setdiff(reaches_of(f, calls), apart_from))
    has_default <- length(generics) && !is.null(utils::getS3method(generics[1L], "default", TRUE, home))
    optional <- if (!package %in% homes[is_optional]) setdiff(own, standard[standard[, 1L] == name, 2L])
    list(formals = formals_of("default"), formula_formals = formals_of("formula"),
         generics = generics, is_primitive = name %in% internal,
         methods = sort(setdiff(c(own, shared), "default"), method = "radix"),
         reaches = reaches(as_first, generics), reaches_later = reaches(as_later, generics),
         # Whatever takes rows of a data frame calls the columns' methods of `[`.
         reaches_columns = reaches(as_column, "["), has_default = has_default,
         optional_methods = sort(as.character(optional), method = "radix"))
  }, names, packages, is_harmless)
}
