"""What a port must pass on for its plots to be R's."""

import pytest

SCRIPT = """fit <- prcomp(USArrests, scale. = TRUE)
label <- expression(paste("特征值 ", lambda[i]))
plot(fit$sdev^2, ylab = label)
plot(density(precip))
image(1:2, 3:4, diag(2))
qqplot(precip, cars$dist)
screeplot(fit)
library(vegan)
screeplot(fit, bstick = TRUE)
"""


def test_labels_and_the_scree_plot_of_vegan_reach_the_port(port):
    _, verification = port(SCRIPT)
    assert [row.result.ok for row in verification.judgements] == [True] * 9


@pytest.mark.parametrize(
    ("code", "verdicts"),
    [
        ("print(lattice::xyplot(mpg ~ wt, mtcars)); plot(1:3)", ["unsupported", "identical"]),
        ("plot(1:3); print(lattice::xyplot(mpg ~ wt, mtcars)); plot(3:1)", ["identical", "unsupported", "identical"]),
        ('par(family = "NoSuchFont"); plot(1:3, main = "x")', ["unsupported", "unsupported"]),
    ],
)  # fmt: skip
def test_what_only_r_can_draw_is_not_blamed_on_the_next_plot(port, code, verdicts):
    assert [row.verdict for row in port(code)[1].judgements] == verdicts
