import pytest

from lmer_engine.features.structure import structure_features, title_count
from lmer_engine.lyrics import Lyric, Section

KINDS = {"V": "verse", "C": "chorus", "B": "bridge"}


def shaped(form):
    return structure_features(Lyric(tuple(Section(KINDS[kind], ("la",)) for kind in form)))


def test_a_song_counted_by_eye():
    assert shaped("VCVCBC") == {
        "chorus_count": 3,
        "title_count": None,
        "section_count": 5,
        "verse_count": 2,
        "starts_with_chorus": 0,
        "verse_share": 0.4,
        "chorus_share": 0.6,
        "ends_with_two_choruses": 1,
        "alternates": 0,
        "chorus_between_verses": 1,
        "verse_between_choruses": 0,
        "ends_with_chorus": 1,
    }


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("VCVC", (1, 1, 1, 0)),
        ("CVCV", (1, 1, 1, 1)),
        ("VCCVCC", (0, 1, 0, 0)),
        ("VVCVC", (0, 0, 1, 0)),
        ("VVV", (0, 0, 0, 0)),
        ("B", (0, 0, 0, 0)),
    ],
)
def test_the_papers_patterns(form, expected):
    names = ("alternates", "chorus_between_verses", "verse_between_choruses", "starts_with_chorus")
    assert tuple(shaped(form)[name] for name in names) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Don't Stop Rowing", 2),
        ("Don’t Stop Rowin’ (Live) - 2011 Remaster", 2),
        ("dont stop rowing feat. The Oars", 2),
        ("Row", 3),
        ("(Row)", 3),
        ("Harbour", 0),
        ("?!", None),
        ("", None),
        (None, None),
    ],
)
def test_title_repeats(title, expected):
    lines = ("Don't stop rowin', row, row, row", "Tomorrow, don't stop", "Rowing home")
    assert title_count(Lyric((Section("verse", lines),), title)) == expected
