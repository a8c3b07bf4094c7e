"""Votes to better heads, to community readings and to one listener's taste."""
