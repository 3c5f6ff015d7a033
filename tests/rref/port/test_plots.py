"""What a port must pass on for its plots to be R's."""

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
