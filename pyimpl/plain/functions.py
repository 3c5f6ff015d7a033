"""The functions of the plain namespace.

Written by `python -m rref.generate`, from the functions' declarations.
"""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = [
    "RsquareAdj",
    "abline",
    "anova",
    "aperm",
    "apply",
    "arrows",
    "as_dist",
    "as_matrix",
    "axis",
    "backsolve",
    "barplot",
    "biplot",
    "box",
    "boxplot",
    "cancor",
    "cbind",
    "chol",
    "chol2inv",
    "cmdscale",
    "col",
    "colMeans",
    "colSums",
    "confint",
    "cophenetic",
    "cor",
    "cor_test",
    "cov",
    "cov2cor",
    "cov_wt",
    "crossprod",
    "cutree",
    "data",
    "decostand",
    "det",
    "determinant",
    "dev_cur",
    "dev_new",
    "dev_off",
    "diag",
    "dist",
    "eigen",
    "eigenvals",
    "expression",
    "fitted",
    "formula",
    "forwardsolve",
    "ginv",
    "graphics_off",
    "grid",
    "hclust",
    "hist",
    "image",
    "isSymmetric",
    "jpeg",
    "kmeans",
    "kronecker",
    "layout",
    "legend",
    "lines",
    "lm",
    "loadings",
    "lower_tri",
    "mahalanobis",
    "matlines",
    "matmul",
    "matplot",
    "matpoints",
    "model_matrix",
    "mtext",
    "mvrnorm",
    "norm",
    "options",
    "ordiplot",
    "outer",
    "pairs",
    "par",
    "pdf",
    "pie",
    "plot",
    "plot_new",
    "plot_window",
    "png",
    "points",
    "polygon",
    "prcomp",
    "predict",
    "princomp",
    "qqline",
    "qqnorm",
    "qqplot",
    "qr",
    "qr_Q",
    "qr_R",
    "qr_X",
    "qr_coef",
    "qr_fitted",
    "qr_qty",
    "qr_qy",
    "qr_resid",
    "qr_solve",
    "rbind",
    "rcond",
    "rda",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_table",
    "rect",
    "rect_hclust",
    "rnorm",
    "row",
    "rowMeans",
    "rowSums",
    "rug",
    "runif",
    "scale",
    "scores",
    "screeplot",
    "segments",
    "set_diag",
    "set_seed",
    "shapiro_test",
    "solve",
    "summary",
    "svd",
    "svg",
    "sweep",
    "symbols",
    "t_test",
    "tcrossprod",
    "text",
    "tiff",
    "title",
    "upper_tri",
    "var",
    "vcov",
    "vegdist",
    "wisconsin",
]

RsquareAdj = plain(r.RsquareAdj)
abline = r.abline
anova = plain(r.anova)
aperm = plain(r.aperm)
apply = plain(r.apply)
arrows = r.arrows
as_dist = plain(r.as_dist)
as_matrix = plain(r.as_matrix)
axis = r.axis
backsolve = plain(r.backsolve)
barplot = r.barplot
biplot = r.biplot
box = r.box
boxplot = r.boxplot
cancor = plain(r.cancor)
cbind = plain(r.cbind)
chol = plain(r.chol)
chol2inv = plain(r.chol2inv)
cmdscale = plain(r.cmdscale)
col = plain(r.col)
colMeans = plain(r.colMeans)
colSums = plain(r.colSums)
confint = plain(r.confint)
cophenetic = plain(r.cophenetic)
cor = plain(r.cor)
cor_test = plain(r.cor_test)
cov = plain(r.cov)
cov2cor = plain(r.cov2cor)
cov_wt = plain(r.cov_wt)
crossprod = plain(r.crossprod)
cutree = plain(r.cutree)
data = plain(r.data)
decostand = plain(r.decostand)
det = plain(r.det)
determinant = plain(r.determinant)
dev_cur = r.dev_cur
dev_new = r.dev_new
dev_off = r.dev_off
diag = plain(r.diag)
dist = plain(r.dist)
eigen = plain(r.eigen)
eigenvals = plain(r.eigenvals)
expression = r.expression
fitted = plain(r.fitted)
formula = r.formula
forwardsolve = plain(r.forwardsolve)
ginv = plain(r.ginv)
graphics_off = r.graphics_off
grid = r.grid
hclust = plain(r.hclust)
hist = r.hist
image = r.image
isSymmetric = plain(r.isSymmetric)
jpeg = r.jpeg
kmeans = plain(r.kmeans)
kronecker = plain(r.kronecker)
layout = r.layout
legend = r.legend
lines = r.lines
lm = plain(r.lm)
loadings = plain(r.loadings)
lower_tri = plain(r.lower_tri)
mahalanobis = plain(r.mahalanobis)
matlines = r.matlines
matmul = plain(r.matmul)
matplot = r.matplot
matpoints = r.matpoints
model_matrix = plain(r.model_matrix)
mtext = r.mtext
mvrnorm = plain(r.mvrnorm)
norm = plain(r.norm)
options = plain(r.options)
ordiplot = r.ordiplot
outer = plain(r.outer)
pairs = r.pairs
par = r.par
pdf = r.pdf
pie = r.pie
plot = r.plot
plot_new = r.plot_new
plot_window = r.plot_window
png = r.png
points = r.points
polygon = r.polygon
prcomp = plain(r.prcomp)
predict = plain(r.predict)
princomp = plain(r.princomp)
qqline = r.qqline
qqnorm = r.qqnorm
qqplot = r.qqplot
qr = plain(r.qr)
qr_Q = plain(r.qr_Q)
qr_R = plain(r.qr_R)
qr_X = plain(r.qr_X)
qr_coef = plain(r.qr_coef)
qr_fitted = plain(r.qr_fitted)
qr_qty = plain(r.qr_qty)
qr_qy = plain(r.qr_qy)
qr_resid = plain(r.qr_resid)
qr_solve = plain(r.qr_solve)
rbind = plain(r.rbind)
rcond = plain(r.rcond)
rda = plain(r.rda)
read_csv = plain(r.read_csv)
read_csv2 = plain(r.read_csv2)
read_delim = plain(r.read_delim)
read_table = plain(r.read_table)
rect = r.rect
rect_hclust = r.rect_hclust
rnorm = plain(r.rnorm)
row = plain(r.row)
rowMeans = plain(r.rowMeans)
rowSums = plain(r.rowSums)
rug = r.rug
runif = plain(r.runif)
scale = plain(r.scale)
scores = plain(r.scores)
screeplot = r.screeplot
segments = r.segments
set_diag = plain(r.set_diag)
set_seed = plain(r.set_seed)
shapiro_test = plain(r.shapiro_test)
solve = plain(r.solve)
summary = plain(r.summary)
svd = plain(r.svd)
svg = r.svg
sweep = plain(r.sweep)
symbols = r.symbols
t_test = plain(r.t_test)
tcrossprod = plain(r.tcrossprod)
text = r.text
tiff = r.tiff
title = r.title
upper_tri = plain(r.upper_tri)
var = plain(r.var)
vcov = plain(r.vcov)
vegdist = plain(r.vegdist)
wisconsin = plain(r.wisconsin)
