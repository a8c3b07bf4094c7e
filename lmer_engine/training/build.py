"""Rebuilds the models folder from the research data, stage by stage."""

import logging
import shutil
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.explain.rules import RULES_FILE
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.learning.reference import REFERENCE_FILE
from lmer_engine.model.fitting import fit_heads
from lmer_engine.model.heads import HEADS_FILE
from lmer_engine.model.manifest import MANIFEST_FILE, Manifest
from lmer_engine.model.vector import Measurer
from lmer_engine.model_files import NGRAMS_FILE, WORDS_FILE
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.progress import Track
from lmer_engine.training.cases import as_reference, head_cases
from lmer_engine.training.catalogue import build_catalogue
from lmer_engine.training.corpus import Corpus
from lmer_engine.training.frequencies import build_document_frequencies
from lmer_engine.training.gazetteers import build_gazetteers
from lmer_engine.training.ngrams import fit_ngrams
from lmer_engine.training.representatives import build_representatives
from lmer_engine.training.rules import as_shown, mine_rule_book
from lmer_engine.training.tagger import train_tagger

log = logging.getLogger(__name__)


def build(data: Path, out: Path, work: Path, only: Sequence[str] | None, track: Track) -> None:
    """Build beside the checkpoints in ``work``, so that ``out`` stays usable until the end."""
    corpus, staged = Corpus(data), work / "models"
    stages: dict[str, Callable[[], None]] = {
        "lexicon": lambda: build_lexicon(data, staged),
        "tagger": lambda: build_tagger(corpus, staged),
        "ngrams": lambda: fit_ngrams(corpus.train, Lexicon.load(staged)).save(staged / NGRAMS_FILE),
        "encoder": lambda: build_encoder(corpus, staged, work, track),
        "heads": lambda: build_heads(corpus, staged, track),
        "catalogue": lambda: build_catalogue(corpus, staged, track),
    }
    if unknown := set(only or ()) - stages.keys():
        raise LmerError(f"There is no stage {min(unknown)!r}. The stages are {', '.join(stages)}.")
    if not (data / "songs.jsonl").is_file():
        raise LmerError(f"{data} has no songs.jsonl. Give --data the folder of research data.")
    chosen = set(only or stages)
    if chosen & {"lexicon", "ngrams", "encoder"}:
        chosen |= {"heads", "catalogue"}  # These hold vectors, which would be out of date.
    if not only and not find_spec("en_core_web_sm"):
        log.warning("spaCy's en_core_web_sm is not installed, so the shipped tagger is kept.")
        chosen.remove("tagger")

    out.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(staged, ignore_errors=True)
    shutil.copytree(out if (out / MANIFEST_FILE).exists() else SHIPPED_MODELS, staged)
    for name, stage in stages.items():
        if name in chosen:
            log.info("Building the %s", name)
            stage()
    shutil.copytree(staged, out, dirs_exist_ok=True)


def build_lexicon(data: Path, out: Path) -> None:
    shutil.copyfile(data / WORDS_FILE.name, out / WORDS_FILE)
    build_gazetteers(data, out)
    build_representatives(out)


def build_tagger(corpus: Corpus, out: Path) -> None:
    lyrics = [song.lyric for song in corpus.train]
    train_tagger(lyrics, out)
    build_document_frequencies(lyrics, out)


def build_encoder(corpus: Corpus, out: Path, work: Path, track: Track) -> None:
    from lmer_engine.training.distil import teach, train_student  # Only this needs PyTorch.

    train_student(corpus, teach(corpus, work, track), out, work, track)


def build_heads(corpus: Corpus, out: Path, track: Track) -> None:
    measurer = Measurer(out, threads=1)
    cases = head_cases(measurer, corpus, track)
    heads = fit_heads(cases)
    heads.save(out / HEADS_FILE)
    as_reference(cases).save(out / REFERENCE_FILE)

    readings = heads.read(cases.vectors[len(corpus.people) :][: len(corpus.calibration)])
    book = mine_rule_book(corpus.train, measurer.lexicon)
    as_shown(book, corpus.calibration, readings, measurer.lexicon).save(out / RULES_FILE)
    Manifest.write(out, [HEADS_FILE, RULES_FILE])
