import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmer_engine.features.lexicon import Lexicon
from lmer_engine.masking import mask_slurs


def test_every_slur_of_the_lexicon_is_masked_in_any_case():
    slurs = Lexicon.load().words_tagged("slur")
    assert len(slurs) > 20
    for slur in slurs:
        stem = slur.partition("'")[0]
        for spelling in (slur, slur.upper(), slur.title()):
            assert stem not in mask_slurs(f"you {spelling}!").lower()


# In ROT13, so that nobody has to read them.
@pytest.mark.parametrize(
    "hidden",
    ["avttref", "fyhgf", "qlxrf", "genaavrf", "ergneq", "xvxr", "artebrf", "avttnnnn", "a1tt4"],
)
def test_plurals_rare_slurs_and_respellings_are_masked(hidden):
    slur = codecs.decode(hidden, "rot13")
    assert mask_slurs(f"a {slur}, b") == f"a {slur[0]}{'*' * (len(slur) - 1)}, b"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("my_whore_song2.txt", "my_w****_song2.txt"),
        ("the whore’s song", "the w****’s song"),
        ("sonofabitch", "sonofab****"),
        ("whóre, whоre, ｗｈｏｒｅ", "w****, w****, ｗ****"),
        ("İ ﬁnd a whore", "İ ﬁnd a w****"),
        ("you are a ho", "you are a h*"),
    ],
)
def test_only_the_slur_is_masked_wherever_it_stands(text, masked):
    assert mask_slurs(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "Ho ho ho, hey-ho, heave ho, woo hoo",
        "who chose those shoes, the hose, the hope",
        "spices from Japan, Niger and Pakistan",
        "a raccoon in a cocoon, a con, a snigger",
        "a chink of light on cheese and crackers",
        "doo-wop at the hoedown, all spic and span",
        "damn this shit",
    ],
)
def test_harmless_words_and_plain_swearing_are_left(text):
    assert mask_slurs(text) == text


@given(st.text())
def test_masking_only_ever_puts_asterisks_in_place(text):
    assert all(new in (old, "*") for old, new in zip(text, mask_slurs(text), strict=True))
