"""R code as data: one tree with its parser and deparser, and environments and promises."""
