import pytest

from benchmarks import chorus
from lmer_engine.files import read_rows
from lmer_engine.lyrics import parse_lyric


def kinds(text):
    return [section.kind for section in parse_lyric(text).sections]


def test_marks_name_the_sections():
    marks = [
        "Intro",
        "Verse One",
        "Pre-Chorus",
        "Hook",
        "Post Chorus",
        "Bridge",
        "Refrain",
        "Outro",
    ]
    assert kinds("\n".join(f"[{mark}]\nRow me home" for mark in marks)) == [
        "intro", "verse", "pre-chorus", "chorus", "post-chorus", "bridge", "chorus", "outro",
    ]  # fmt: skip


def test_a_numbered_reference_finds_its_own_chorus():
    lyric = parse_lyric("[Chorus 1]\nRow on\n\n[Chorus 2]\nRest now\n\n[Chorus 1]\n\n[Verse]")
    assert lyric.lines == ("Row on", "Rest now", "Row on")


@pytest.mark.parametrize("between", ["\n\n", "\n"])
def test_a_chorus_may_return_with_words_changed(ferry, between):
    stanzas = ferry.strip().split("\n\n")
    stanzas[3] = stanzas[3].replace("weed", "foam").replace("And the", "Now the")
    stanzas[5] = stanzas[5].replace("doesn't", "will not").replace("tired", "old")
    sections = parse_lyric(between.join(stanzas)).sections
    assert [section.kind for section in sections] == ["verse", "chorus"] * 3
    assert [section.text for section in sections] == stanzas


def test_a_song_that_never_repeats_has_no_chorus(ferry):
    assert kinds("\n\n".join(ferry.split("\n\n")[::2])) == ["verse"] * 3


def test_a_very_long_text_keeps_every_line(ferry):
    lyric = parse_lyric("\n".join([ferry] * 20))
    assert lyric.sections == parse_lyric(ferry).sections * 20


def test_chorus_targets_hold_on_songs_not_tuned_on(shared):
    rows = list(read_rows(str(shared / "data" / "chorus_marked.jsonl")))
    results = chorus.measure([chorus.unmarked(row.lyrics) for row in rows[1::2]])
    assert all(results[name][0] >= target for name, target in chorus.TARGETS.items()), results
