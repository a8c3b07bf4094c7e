import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmer_engine.errors import LmerError
from lmer_engine.lyrics import MAX_CHARACTERS, parse_lyric, read_lyric, words_of

SUNG = [
    "A man like me",
    "Am I dreaming",
    "(I miss you)",
    "you might also like me",
    "You might also like me",
    "And you might also like",
    "I said you might also like the rain",
    "A",
    "Am",
    "A B C",
    "Be a dad",
    "Bridge over the water",
    "(Bridge over the water)",
    "Under the bridge",
    "Hook, line and sinker",
    "Chorus of the birds at dawn",
    "Verse after verse",
    "Refrain from calling me",
    "Solo",
    "Break",
    "Fade away",
    "Repeat after me",
    "(One more time)",
    "Written by the stars above",
    "Words by the thousand",
    "I forgot the lyrics",
    "Lyrics on a napkin",
    "You might also likely fall",
    "Advertisements on every wall",
    "Read more books",
    "Thanks to you for the rain",
    "Source of all my sorrow",
    "Embed it in my heart",
    "Let the thorns embed",
    "Copyright my heart",
    "See me live again",
    "Key to my heart",
    "And she said:",
    "Listen:",
    "5:15 and the train is late",
    "Open 24/7 in my 4x4",
    "I ride a black X5",
    "I love you 2",
    "1, 2, 3, 4",
    "Rock & roll <3",
    "F**k the tide",
    "Back to the bridge",
    "Credits roll and I'm alone",
    "Related by the blood we spill",
    "Sent from my heart",
    "Woke up at 9:41 PM",
    "At 9:41 PM I said: come home",
    "A thousand (1,000) miles",
    '"Stay," she said, "stay"',
    "Down in Mexico With Mary Jane",
    "When I am gone there's none will know what all these fields were named or who named them",
]


@pytest.mark.parametrize("line", SUNG)
@pytest.mark.parametrize("place", [0, 2, 5, 29])
def test_cleaning_never_eats_a_sung_line(ferry, line, place):
    lines = ferry.strip().split("\n")
    lines.insert(place, line)
    assert parse_lyric("\n".join(lines)).lines == tuple(filter(None, lines))


def test_a_song_in_title_case_keeps_its_opening(ferry):
    text = ferry.title().replace("\n", "\n\n", 1)
    assert parse_lyric(text).words == parse_lyric(ferry).words


def test_a_stanza_in_brackets_is_sung():
    stanza = "Salt on the wind\nRain on the sea\nNets on the shore\nNo boat in sight"
    assert parse_lyric(f"[{stanza}]").text == stanza


def test_backing_vocals_in_brackets_are_sung():
    assert parse_lyric("Row on [I miss you] [?]\n[oh yeah]").lines == (
        "Row on (I miss you)",
        "(oh yeah)",
    )


@pytest.mark.parametrize(
    "count", ["x2", "(x2)", "[x2]", "(2x)", "2x", "×2", "(X 2)", "(2 times)", "(repeat)"]
)
def test_a_count_repeats_its_line_or_its_stanza(count):
    assert parse_lyric(f"Row on {count}\nRest").lines == ("Row on", "Row on", "Rest")
    assert parse_lyric(f"Row on\nRest\n{count}\n\nWake").lines == ("Row on", "Rest") * 2 + ("Wake",)


@pytest.mark.parametrize(
    "mark",
    [
        "[Chorus x2]",
        "[Chorus] x2",
        "Chorus (2x):",
        "(Chorus) (x2)",
        "[Hook: Ana] [x2]",
        "Chorus x 2",
    ],
)
def test_a_count_in_a_mark_repeats_the_section(mark):
    lyric = parse_lyric(f"{mark}\nRow on\nRest\n\n{mark}")
    assert [(section.kind, section.text) for section in lyric.sections] == [
        ("chorus", "Row on\nRest")
    ] * 4


@pytest.mark.parametrize(
    "text",
    [
        "[Chorus]\n" + "row me home\n" * 500 + "\n[Chorus x99]\n" * 2000,
        "row me home again x99\n" * 2000,
        "[00:01.00]" * 3000 + "row me home " * 100,
    ],
    ids=["references", "counts", "stamps"],
)
def test_repeats_are_written_out_only_up_to_the_limit(text):
    lyric = parse_lyric(text)
    assert lyric.words.count("row") > text.count("row")
    assert len(lyric.text) <= MAX_CHARACTERS


def test_a_title_is_tidied_and_never_inferred(ferry):
    titles = [
        parse_lyric(f"[ti:Boat]\n{ferry}", title).title for title in (None, " ", " It’s  Late ")
    ]
    assert titles == [None, None, "It's Late"]


PIECES = [
    *"\n\n\n \t[](){}<>*_|/\\:`#>&-’\u200bе",
    *("row me home", "The tide is high", "Ana Lee", "Am", "G7", "x2", "1", "\n\n", " / ", "amp;"),
    *("[Chorus]", "Verse 1:", "(Repeat chorus)", "{soc}", "<br>", "&lt;", "[00:01.00]", "0:05"),
    *("00:01,000 --> 00:02,000", "3 Contributors", " Lyrics", "You might also like", "Embed"),
]
TEXTS = st.one_of(
    st.text(st.characters()), st.lists(st.sampled_from(PIECES), min_size=8).map("".join)
)


@given(TEXTS)
def test_cleaning_twice_changes_nothing(text):
    lyric = parse_lyric(text)
    assert parse_lyric(lyric.text).lines == lyric.lines


@given(TEXTS)
def test_any_text_gives_a_lyric_or_an_error(text):
    try:
        sections, message = read_lyric(text).sections, ""
    except LmerError as error:
        sections, message = (), str(error)
    assert sections or message.count(". ") >= 1
    assert all(section.lines and all(map(words_of, section.lines)) for section in sections)
