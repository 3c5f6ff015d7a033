"""Porting R scripts: parsing, translating, emitting and verifying, each apart from the others."""
