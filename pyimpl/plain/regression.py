"""Linear models and classical tests."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = ["anova", "cancor", "confint", "cor_test", "lm", "shapiro_test", "t_test", "vcov"]

lm = plain(r.lm)
anova = plain(r.anova)
confint = plain(r.confint)
vcov = plain(r.vcov)
cancor = plain(r.cancor)
t_test = plain(r.t_test)
cor_test = plain(r.cor_test)
shapiro_test = plain(r.shapiro_test)
