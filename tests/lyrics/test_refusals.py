import json
import subprocess
import sys
from pathlib import Path

import pytest

from lmer_engine.errors import LmerError
from lmer_engine.lyrics import MAX_CHARACTERS, parse_lyric, read_lyric

NOT_ENGLISH = json.loads(Path(__file__).with_name("not_english.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("language", NOT_ENGLISH)
def test_two_lines_of_another_language_are_refused(language):
    with pytest.raises(LmerError, match="English"):
        read_lyric("\n".join(NOT_ENGLISH[language].split("\n")[:2]))


@pytest.mark.parametrize("language", NOT_ENGLISH)
def test_another_language_is_named_unless_romanised(language):
    cause = "Too few of these words are English" if " " in language else f"look {language}"
    with pytest.raises(LmerError, match=f"{cause}.*translation"):
        read_lyric(NOT_ENGLISH[language])


@pytest.mark.parametrize("language", ["Spanish", "Korean", "romanised Japanese"])
def test_an_english_hook_does_not_make_a_song_english(language):
    with pytest.raises(LmerError, match="English"):
        read_lyric(
            NOT_ENGLISH[language] + "\nBaby I love you tonight\nHold me and never let go" * 3
        )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no lyrics"),
        (" \n?!...\n", "no lyrics"),
        ("[Verse 1]\n[Chorus]", "no lyrics"),
        ("https://example.com/the-night-owls-i-love-you-so-much-lyrics", "link"),
        ("what do you think of this one https://example.com/watch?v=1", "link"),
        ("😭😭💔 <:sob:123>", "emoji"),
        ("[Instrumental]", "instrumental"),
        ("This song is an instrumental", "instrumental"),
        ("Lyrics for this song have yet to be released. Please check back later.", "notice"),
        ("The Night Owls - Salt Road (Official Video)", "song's name"),
        ("Salt Road by The Night Owls", "song's name"),
        ("hana no you ni\nhoshi no you ni\nmirai e go", "English"),
        ("neon naui bit baby\nnae mami apa oh my love\ngajima jebal nal tteonajima", "English"),
        ("hello", "too few words"),
        ("I love you", "too few words"),
        ("la la la la\nna na na oh oh", "too few words"),
        ("test test test test test test", "too few words"),
        ("12 345 6789 10 11 12 13", "too few words"),
        ("sdkfj wpeoir xmcnv lskdjf qpwoei\nalskd fjgh", "random letters"),
        ("asdfghjklqwertyuiopzxcvbnm", "random letters"),
        ("lorem ipsum dolor sit amet consectetur adipiscing elit sed do", "Latin"),
        (
            "def play(song):\n    total = count()\n    if total == 0:\n        return next()",
            "code",
        ),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(LmerError, match=cause):
        read_lyric(text)


@pytest.mark.parametrize(
    "text",
    [
        "I miss you\nCome home",
        "The rain is falling on my empty street\nAnd nobody is coming home tonight",
        "Mi nuh waan fi si yuh cry, gyal\nDem a talk but wi a gwaan hold di vibes",
        "Ain't nobody finna stop us, we stuntin'\nShawty tryna flex, y'all ain't sayin' nuthin'",
        "I cannae find ma bonnie lass\nShe's gane awa' ower the brae",
        "Ah dinnae ken whaur ma bonnie lass has gane\nThe nicht is cauld an Ah'm aw alane",
        "Sooooo looooong my looove\nI'm freeeee toniiiight",
        "Dance with me, mi amor, till the light\nTe quiero, baby, hold me through the night",
        "Obsidian monoliths of sepulchral dread\nPutrescent effigies, the unhallowed dead",
    ],
)
def test_two_lines_of_any_english_are_read(text):
    assert read_lyric(text).text == text


def test_only_length_stops_parsing():
    assert parse_lyric("[Instrumental]").sections == ()
    assert parse_lyric(" " * MAX_CHARACTERS).sections == ()
    with pytest.raises(LmerError, match=r"50,001 characters.*at most 50,000"):
        parse_lyric(" " * (MAX_CHARACTERS + 1))


def test_plain_english_loads_no_slow_library(ferry):
    code = (
        "import sys; from lmer_engine.lyrics import read_lyric; read_lyric(sys.argv[1]);"
        "print(*{'ftfy', 'py3langid'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, ferry], text=True).strip() == ""
