import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmer_engine import Analysis, Engine, LmerError
from lmer_engine.emotions import MOODS, quadrant_at
from lmer_engine.model.manifest import Manifest
from lmer_engine.paths import SHIPPED_MODELS

CLEAR = {
    "Q1": """Kick your shoes off, the whole street is dancing
        The band is on fire and we're laughing out loud
        I jump and I shout, it's the best night ever
        Spin me around in this wonderful crowd
        We won, we won, so turn up the music
        My heart is a rocket and joy is the fuel""",
    "Q2": """You lied to my face and you spat on my name
        I'll smash every window and burn down your gate
        My fists are shaking, my blood is boiling
        I scream through my teeth and I'm choking on hate
        Get out of my sight, you filthy traitor
        I swear you will pay for the war that you made""",
    "Q3": """The house is so empty since you passed away
        I sit by the window and quietly weep
        Nobody calls and the evenings are grey
        I miss you so badly, too lonely to sleep
        The flowers have withered, the kettle is cold
        There's nothing but sorrow and growing old""",
    "Q4": """The lake lies still in the soft evening light
        Your head on my shoulder, the breeze warm and slow
        The stars gently bless us and bid us good night
        There's peace in the meadow and nowhere to go
        So rest, my sweet darling, you're safe in my arms
        And dream of the orchards and quiet green farms""",
}
LINES = [line.strip() for text in CLEAR.values() for line in text.splitlines()]
mixtures = st.lists(st.sampled_from(LINES), min_size=2, max_size=16, unique=True).map("\n".join)


@pytest.mark.parametrize("quadrant", CLEAR)
def test_a_clear_lyric_is_read_surely_and_gets_reasons(engine, quadrant):
    analysis = engine.analyze(CLEAR[quadrant])
    assert analysis.quadrant == quadrant
    assert analysis.close_call is None
    assert analysis.explanation.rules
    assert analysis.explanation.words


@given(mixtures)
def test_a_reading_never_contradicts_itself(engine, text):
    analysis = engine.analyze(text)
    chances = analysis.probabilities
    assert sum(chances.values()) == pytest.approx(1)
    assert analysis.quadrant == max(chances, key=chances.get)
    assert analysis.quadrant == quadrant_at(analysis.valence, analysis.arousal)
    first, second = sorted(chances.values(), reverse=True)[:2]
    assert (analysis.close_call is not None) == (first - second < 0.2)
    assert -4 <= analysis.valence_range[0] <= analysis.valence <= analysis.valence_range[1] <= 4
    assert -4 <= analysis.arousal_range[0] <= analysis.arousal <= analysis.arousal_range[1] <= 4
    assert tuple(analysis.moods) == MOODS
    assert all(0 <= chance <= 1 for chance in analysis.moods.values())
    assert len(analysis.top_moods) in {2, 3}
    assert Analysis.model_validate_json(analysis.model_dump_json()) == analysis


@given(mixtures)
def test_reasons_come_from_the_lyric_and_support_the_answer(engine, text):
    analysis = engine.analyze(text)
    why = analysis.explanation
    assert all(rule.quadrant == analysis.quadrant for rule in why.rules)
    assert all(word in text.lower() for word in why.words)
    assert not (analysis.close_call and why.rules)
    assert why.lines
    assert all(line.text in text.splitlines() for line in why.lines)
    weights = [line.weight for line in why.lines]
    assert weights == sorted(weights, reverse=True)


def test_a_lyric_reads_the_same_alone_and_among_others(engine, ferry):
    alone = engine.analyze(ferry)
    with ThreadPoolExecutor(3) as pool:
        batch = list(pool.map(engine.analyze, [*CLEAR.values(), ferry, "\n".join(LINES), ferry]))
    assert batch[4] == batch[6] == alone


def test_the_number_of_threads_changes_nothing(ferry):
    assert Engine.load(threads=1).analyze(ferry) == Engine.load(threads=2).analyze(ferry)


def test_letter_case_does_not_enter_the_vector(engine, ferry):
    assert engine.examine(ferry.upper()).vector == engine.examine(ferry.lower()).vector


def test_every_paste_reads_like_the_clean_text(engine, ferry, shared):
    clean = engine.analyze(ferry)
    pastes = [path for path in (shared / "pastes").iterdir() if path.suffix != ".md"]
    assert len(pastes) > 12
    for path in pastes:
        analysis = engine.analyze(path.read_text(encoding="utf-8"))
        point = pytest.approx((clean.valence, clean.arousal), abs=0.1)
        assert (analysis.valence, analysis.arousal) == point, path.name


def test_a_long_lyric_is_read_to_its_end(engine):
    opening = "\n".join(f"The number {n} bus goes along the road to town" for n in range(120))
    happy, sad = (engine.analyze(f"{opening}\n\n{CLEAR[end]}") for end in ("Q1", "Q3"))
    assert happy.sections[-1].valence > sad.sections[-1].valence + 1.5
    assert happy.valence > sad.valence


def test_two_lines_get_a_wider_range_than_a_song(engine):
    def width(text):
        analysis = engine.analyze(text)
        low, high = analysis.arousal_range
        return max(high - analysis.arousal, analysis.arousal - low)

    assert width("\n".join(LINES[:2])) > 1.2 * width("\n".join(LINES))


def test_a_song_that_turns_has_an_arc_and_a_steady_one_has_none(engine, ferry):
    turning = engine.analyze(f"{CLEAR['Q3']}\n\n{CLEAR['Q1']}")
    first, last = turning.sections
    assert first.valence < 0 < last.valence
    assert turning.arc == f"Starts {first.mood}, ends {last.mood}"
    assert engine.analyze(ferry).arc is None


def test_the_cited_line_is_the_one_that_carries_the_feeling(engine):
    cry = "I weep alone, so sad and heartbroken since you died"
    filler = ["The shop is on the corner", "The bus comes at ten", "A door is painted green"]
    analysis = engine.analyze("\n".join([*filler, cry]))
    assert analysis.explanation.lines[0].text == cry


def test_the_vector_is_numbers_of_one_length_and_version(engine):
    vectors = [engine.examine(text).vector for text in CLEAR.values()]
    assert len({(vector.version, len(vector.values)) for vector in vectors}) == 1
    assert np.isfinite([vector.values for vector in vectors]).all()


@pytest.mark.parametrize("name", [*Manifest.verified(SHIPPED_MODELS).checksums, "manifest.json"])
@pytest.mark.parametrize("damage", ["missing", "flipped"])
def test_a_damaged_model_is_named(tmp_path, name, damage):
    folder = shutil.copytree(SHIPPED_MODELS, tmp_path / "models")
    data = bytearray((folder / name).read_bytes())
    (folder / name).unlink()
    if damage == "flipped":
        data[len(data) // 2] ^= 0xFF
        (folder / name).write_bytes(data)
    with pytest.raises(LmerError, match=f"{name} is missing or damaged. Reinstall"):
        Engine.load(folder)


def test_reading_imports_nothing_heavy(ferry):
    program = (
        "import sys, lmer_engine; lmer_engine.Engine.load().analyze(sys.stdin.read());"
        "print(*{'torch', 'sklearn', 'nltk', 'scipy', 'matplotlib'} & sys.modules.keys())"
    )
    assert not subprocess.check_output(
        [sys.executable, "-c", program], input=ferry.encode()
    ).strip()


def test_the_models_stay_under_50_mb():
    assert sum(path.stat().st_size for path in SHIPPED_MODELS.rglob("*")) < 50_000_000
