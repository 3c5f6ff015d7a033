"""Finding an R, or installing one."""
