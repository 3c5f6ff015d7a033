"""From the analysed tree to Python's. Each construct has a general form and, where proven, a plain one."""
