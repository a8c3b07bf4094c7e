"""One module per feature. Each has a ``setup(bot)``, which the client finds and calls."""
