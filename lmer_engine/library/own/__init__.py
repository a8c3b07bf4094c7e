"""The user's own songs. ``scanning`` adds and removes them, and ``store`` gives them back."""
