"""pyimpl against real R, case by case."""
