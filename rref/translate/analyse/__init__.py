"""The analyses, which say where plain Python means the same as R."""
