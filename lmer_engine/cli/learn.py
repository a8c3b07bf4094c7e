"""``lmer retrain``, ``lmer model`` and ``lmer feedback``."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lmer_engine.cli.analyze import Models
from lmer_engine.cli.output import AsJson, check_suffix, counted, save, shown_path, stderr, stdout
from lmer_engine.errors import LmerError
from lmer_engine.paths import SHIPPED_MODELS

if TYPE_CHECKING:
    from lmer_engine.results import ModelVersion

model = typer.Typer(help="The model's versions, which retraining makes.", no_args_is_help=True)
feedback = typer.Typer(help="The votes that the bot has collected.", no_args_is_help=True)


def retrain(
    scheduled: Annotated[
        bool, typer.Option("--scheduled", help="Do nothing after a rollback, or with no new votes.")
    ] = False,
    models: Models = SHIPPED_MODELS,
    as_json: AsJson = False,
) -> None:
    """Refit the model on the bot's votes, and switch to it if it proves better."""
    from lmer_engine.learning import retraining
    from lmer_engine.learning.history import model_versions
    from lmer_engine.learning.serving import Serving

    serving = Serving(models)
    earlier = 1 + len(serving.store.versions())
    if excuse := retraining.retrain(serving, scheduled=scheduled):
        stderr.print(excuse)
    else:
        _show(model_versions(serving)[earlier:], as_json=as_json)


@model.command("list")
def list_versions(models: Models = SHIPPED_MODELS, as_json: AsJson = False) -> None:
    """Show each version, its scores, and why it was promoted or not."""
    from lmer_engine.learning.history import model_versions
    from lmer_engine.learning.serving import Serving

    _show(model_versions(Serving(models)), as_json=as_json)


@model.command()
def rollback(
    version: Annotated[
        int | None,
        typer.Argument(help="0 is the shipped model. By default, the one before the present."),
    ] = None,
    models: Models = SHIPPED_MODELS,
) -> None:
    """Go back to an earlier version. A running bot follows at once."""
    from lmer_engine.learning import tallying
    from lmer_engine.learning.history import roll_back
    from lmer_engine.learning.serving import Serving

    serving = Serving(models)
    number = roll_back(serving, version)
    with suppress(LmerError):  # The rollback stands even if the votes cannot be read.
        tallying.tally(serving)
    stderr.print(
        f"{f'Version {number}' if number else 'The shipped model'} is serving. "
        "Scheduled retraining waits until you run `lmer retrain`."
    )


@feedback.command()
def tally(models: Models = SHIPPED_MODELS, as_json: AsJson = False) -> None:
    """Weigh the votes and renew the community's readings. A running bot does this by itself."""
    from lmer_engine.learning import tallying
    from lmer_engine.learning.serving import Serving

    summary = tallying.tally(Serving(models))
    stdout.print(
        summary.model_dump_json()
        if as_json
        else f"{counted(summary.votes, 'vote')} by {counted(summary.voters, 'voter')} on "
        f"{counted(summary.lyrics, 'lyric')}, which give "
        f"{counted(summary.community_songs, 'community reading')}.",
        soft_wrap=True,
    )


@feedback.command()
def export(
    file: Annotated[
        Path | None,
        typer.Argument(help="A .csv or .jsonl file. By default, JSONL goes to standard output."),
    ] = None,
) -> None:
    """Write the votes with nothing that tells who cast them, or where."""
    from lmer_engine.learning.export import SharedVote, shared_votes
    from lmer_engine.library.export import rows_as_csv

    if file:
        check_suffix(file, "Votes are written as CSV or JSON Lines", ".csv", ".jsonl")
    votes = shared_votes()
    if file and file.suffix.lower() == ".csv":
        content = rows_as_csv([*SharedVote.model_fields], [vote.model_dump() for vote in votes])
    else:
        content = "".join(f"{vote.model_dump_json()}\n" for vote in votes).encode()
    if file:
        save(file, content)
        stderr.print(f"Wrote {counted(len(votes), 'vote')} to {shown_path(file)}.")
    else:
        typer.echo(content, nl=False)


def _show(versions: Sequence["ModelVersion"], *, as_json: bool) -> None:
    from rich.padding import Padding
    from rich.text import Text

    for version in versions:
        if as_json:
            typer.echo(version.model_dump_json())
            continue
        status = "serving" if version.serving else "kept" if version.promoted else "not promoted"
        facts = [f"Version {version.number}: {status}"]
        if version.made_at:
            facts += f"{version.made_at:%Y-%m-%d %H:%M} UTC", counted(version.votes, "vote")
        stdout.print(" · ".join(facts), style="bold" if version.serving else None)
        lines = [version.reason]
        if version.held_out_score is not None:
            lines.append(
                f"It agreed with {version.held_out_score}% of held-out votes, "
                f"against {version.rival_score}%."
            )
        if version.reference_score is not None:
            lines.append(f"Its macro F1 on the reference set is {version.reference_score}.")
        for line in lines:
            stdout.print(Padding.indent(Text(line), 2))
