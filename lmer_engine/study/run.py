"""The whole study, from the user's files to the report."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np

from lmer_engine.emotions import QUADRANTS
from lmer_engine.errors import LmerError
from lmer_engine.study.densities import density_tables
from lmer_engine.study.exhibits import Exhibit, Study
from lmer_engine.study.experiments import (
    Experiment,
    quadrant_from_regression,
    run_experiment,
    tasks_for,
    validate,
)
from lmer_engine.study.feature_sets import feature_table
from lmer_engine.study.fitting.protocols import FOLDS
from lmer_engine.study.fitting.selection import FULL_GRID, SMALL_GRID, FeatureTable, Grid
from lmer_engine.study.moods import MoodReader, column_means, mood_tables
from lmer_engine.study.originals import RESOURCES, load_originals
from lmer_engine.study.report import REPORT_FILE, write_report
from lmer_engine.study.rules import rule_tables
from lmer_engine.study.runner import Runner
from lmer_engine.study.songs import Song, read_mood_songs, read_songs, read_study_songs
from lmer_engine.study.tables import COMBINED, experiment_tables, headline, validation_table


@dataclass(frozen=True)
class Plan:
    """How much of the study to run."""

    repeats: int
    grid: Grid
    quadrants_only: bool


FULL = Plan(10, FULL_GRID, quadrants_only=False)
QUICK = Plan(1, SMALL_GRID, quadrants_only=True)


def run_study(
    data: Path,
    out: Path,
    plan: Plan,
    runner: Runner,
    *,
    validation: Path | None = None,
    lexicons: Path | None = None,
    moods: Path | None = None,
) -> tuple[Study, Exhibit]:
    """Write the report into ``out``, and return the figures with their headline table."""
    # Everything that can be refused is read before the long work starts.
    songs = read_study_songs(data)
    unseen, left_out = _unseen_songs(validation, songs) if validation else ([], 0)
    originals = load_originals(lexicons) if lexicons else {}
    mood_input = (read_mood_songs(moods), _shipped_moods()) if moods else None
    _check_writable(out, "Give --out another folder.")
    if runner.cache:
        _check_writable(runner.cache, "Set LMER_DATA_DIR to another folder.")

    def features_of(some: Sequence[Song]) -> FeatureTable:
        lyrics = runner.track([song.lyric for song in some], "Computing features")
        return feature_table(lyrics, originals)

    table = features_of(songs)
    experiments = _experiments(table, songs, plan, runner)
    used = {name: originals[name].files if name in originals else "stand-in" for name in RESOURCES}
    exhibits = [headline(experiments), _lexicon_table(used), *experiment_tables(experiments)]
    validated = {}
    if unseen:
        both = [*songs, *unseen]
        validated = validate(features_of(both), both, len(songs), plan.grid, runner)
        exhibits.append(validation_table(validated, len(unseen), left_out))
    if not plan.quadrants_only:
        exhibits += _interpretation(table, songs, experiments["quadrant"])
    mood_exhibits = list(mood_tables(*mood_input, runner)) if mood_input else []

    summary = (
        f"The experiments of Malheiro et al. (2018) on the {len(songs)} songs of {data.name}, by "
        f"stratified {FOLDS}-fold cross-validation. Repeats: {plan.repeats}."
        + ("" if songs[0].ratings else " The songs have no valence or arousal to regress on.")
        + (f" Those of Ogino and Yamashita (2015) use the labels of {moods.name}." if moods else "")
    )
    write_report(out, summary, exhibits + mood_exhibits)
    figures = {name: {m: e.figures(m) for m in COMBINED} for name, e in experiments.items()}
    against_rest = {name: figures.pop(name)["all"] for name in QUADRANTS if name in figures}
    study = Study(
        songs=len(songs),
        repeats=plan.repeats,
        lexicons=used,
        one_against_rest=against_rest,
        validation=validated,
        # Each table of results is followed by its words.
        moods={exhibit.name: column_means(exhibit) for exhibit in mood_exhibits[::2]},
        report=out / REPORT_FILE,
        **figures,
    )
    return study, exhibits[0]


def _experiments(
    table: FeatureTable, songs: Sequence[Song], plan: Plan, runner: Runner
) -> dict[str, Experiment]:
    done = {}
    for name, task in tasks_for(songs).items():
        if name == "quadrant" or not plan.quadrants_only:
            done[name] = run_experiment(name, table, task, plan.grid, plan.repeats, runner)
        if name == "arousal" and name in done:
            placed = quadrant_from_regression(done["valence"], done["arousal"], done["quadrant"])
            done[placed.name] = placed
    return done


def _interpretation(
    table: FeatureTable, songs: Sequence[Song], quadrant: Experiment
) -> Iterator[Exhibit]:
    quadrants = np.array([song.quadrant for song in songs])
    yield from density_tables(table.varying(np.flatnonzero(~table.is_ngram)), quadrants)
    yield from rule_tables(table, quadrant.choices["all"].columns, quadrants)


def _unseen_songs(path: Path, trained_on: Sequence[Song]) -> tuple[list[Song], int]:
    """The file's songs that were not trained on, and how many others it has."""
    songs = read_songs(path)
    seen = {song.lyric.distinct_lines for song in trained_on}
    unseen = [song for song in songs if song.lyric.distinct_lines not in seen]
    if not unseen:
        raise LmerError(f"Every song of {path} is in the study too. Validate on other songs.")
    return unseen, len(songs) - len(unseen)


def _shipped_moods() -> MoodReader:
    from lmer_engine import Engine

    engine = Engine.load()
    return lambda text: engine.analyze(text).moods


def _check_writable(folder: Path, advice: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise LmerError(f"I cannot write to {folder} ({error.strerror}). {advice}") from error


def _lexicon_table(used: Mapping[str, str]) -> Exhibit:
    return Exhibit(
        "lexicons",
        "Word lists",
        "A stand-in comes from LMER's model-labelled words.tsv. --lexicons gives the originals.",
        ("The paper's resource", "Used here"),
        list(used.items()),
    )
