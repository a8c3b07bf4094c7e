"""Research data to ``models/``, and the measures of what was built."""
