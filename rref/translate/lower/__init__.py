"""From the analysed tree to Python's: a general form, or a plain one where that is proven right."""
