"""Rebuilds the models folder from the research data, stage by stage."""

from pathlib import Path

import numpy as np

from lmer_engine.explain.rules import RULES_FILE
from lmer_engine.model.fitting import fit_heads
from lmer_engine.model.heads import HEADS_FILE
from lmer_engine.model.manifest import Manifest
from lmer_engine.model.vector import Measurer
from lmer_engine.progress import Track
from lmer_engine.training.cases import cross_validated, head_cases
from lmer_engine.training.corpus import Corpus
from lmer_engine.training.rules import as_shown, mine_rule_book


def build_heads(corpus: Corpus, out: Path, track: Track) -> None:
    measurer = Measurer(out, threads=1)
    cases = head_cases(measurer, corpus, track)
    heads = fit_heads(cases)
    heads.save(out / HEADS_FILE)

    songs = corpus.people + corpus.calibration
    calibration = heads.read(cases.vectors[len(corpus.people) : len(songs)])
    answers = np.concatenate([cross_validated(cases).quadrants, calibration.quadrants])
    book = mine_rule_book(corpus.train, measurer.lexicon)
    as_shown(book, songs, answers, measurer.lexicon).save(out / RULES_FILE)
    Manifest.write(out, [HEADS_FILE, RULES_FILE])
