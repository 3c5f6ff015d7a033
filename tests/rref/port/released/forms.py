"""Ported from forms.R."""

from pyimpl import r


# Each form that the ports of the first release use. forms.py is that release's port of this file.
@r.function
def f(x, n=r.MISSING, *args, **kwargs):
    if n is r.MISSING:
        n = r.length(x)
    return r.sum(x.r[1:n], *args, **kwargs)


print(f(r.c(1, r.NA, 3), na_rm=True))
a_b_ = 1
a_b = 2
lambda_ = r.c(1) / 0
print(r.c(a_b_, a_b, lambda_))
x = r.c(1, 3, 4)
y = r.c(2, 5, 9)
print(r.cbind(*r.written(x=x, y=y)))
print(r.coef(r.lm(r.formula("y ~ x", y=y, x=x), call="lm(formula = y ~ x)")))
d = r.data_frame(u=x, v=y)
print(d.u + d.v)
print(r.within(d, z=lambda table: table.u + table.v))
print(r.subset(d, subset=d.u > 1, select=r.column_numbers(d).v))
print(r.transform(d, w=d.u * 2))
r.attach(d, "d")
print(r.mean(r.attached("u")))
r.detach("d")
failed = r.try_(lambda: r.solve(r.matrix(0, 2, 2)), silent=True)
print(r.inherits(failed, "try-error"))
print(r.tryCatch(lambda: r.stop("no"), error=lambda e: r.conditionMessage(e)))
tools = r.list(f=r.closure(r.mean))
r.show(tools.f(x))
print(r.field(tools, "absent"))


@r.function
def titled(x, how=r.c("short", "long"), *, x_code=r.MISSING):
    return r.paste(r.code_of(x_code), r.match_arg(how, r.c("short", "long")))


print(titled(x + y, x_code="x + y"))


@r.function
def print_shape(x, *args, **kwargs):
    return r.cat("a shape of", x.side, "\n")


r.print_method("shape", print_shape)


@r.function
def area(s, *args, **kwargs):
    if r.method_for(s, "shape") == "shape":
        return area_shape(s, *args, **kwargs)
    else:
        return r.stop("no applicable method for 'area'")
    return


@r.function
def area_shape(s, *args, **kwargs):
    return s.side**2


@r.function
def summary_shape(object, *args, **kwargs):
    return "four sides"


square = r.structure(r.list(side=2), class_="shape")
print(square)
print(area(square))
if r.method_for(square, "shape") == "shape":
    print(summary_shape(square))
else:
    print(r.summary(square))
count = r.c(0)


@r.function
def bump(by=r.MISSING):
    global count
    if by is r.MISSING:
        by = r.c(1)
    count = count + by
    return r.invisible(count)


for i in r.seq(1, 3):
    if i > 1 and count < 5:
        bump()
print(count)
if r.c("b") == "a":
    r.print(1)
elif r.is_in(r.c("b"), ["b", "c"]):
    r.print(3)
print(r.sapply(r.seq(1, 3), lambda i: i**2))
print(r.do_call(r.rbind, r.lapply(r.seq(1, 2), lambda i: r.c(k=i))))
m = r.matrix(r.seq(1, 4), 2)
m.r[1, :] = r.as_integer(0)
m = r.set_colnames(m, r.c("p", "q"))
print(m)
r.set_seed(1)
print(r.replicate(2, lambda: r.rnorm(1)))
swiss = r.data("swiss")
print(r.summary(r.prcomp(swiss, scale=True)))
