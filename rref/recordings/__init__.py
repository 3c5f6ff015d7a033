"""R's answers kept as files, so that tests run where there is no R."""
