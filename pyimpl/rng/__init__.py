"""R's default random number generator, and the draws made from it."""
