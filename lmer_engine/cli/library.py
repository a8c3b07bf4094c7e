"""``lmer library``: add, list and remove the user's own songs."""

import typer

library = typer.Typer(help="Read your own music.", no_args_is_help=True)
