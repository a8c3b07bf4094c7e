"""One song in every form that it is pasted in must come out as the clean text does."""

import html
import json
import re
from itertools import cycle

import pytest

from lmer_engine.files import read_rows
from lmer_engine.lyrics import read_lyric

TITLE = "The Ferry Doesn't Call Here"
NAMES = ["Verse 1", "Chorus", "Verse 2", "Chorus", "Verse 3", "Chorus"]
SUGGESTIONS = "You might also like\nSalt Road\nThe Gulls\nlow tide\nAna Lee\nNo Harbour\nMo & Jo"


def stanzas(song):
    return song.strip().split("\n\n")


def each_line(song, change):
    return "\n".join(change(line) if line else "" for line in song.split("\n"))


def marked(song, mark="[{}]\n", between="\n\n"):
    return between.join(mark.format(n) + s for n, s in zip(NAMES, stanzas(song), strict=True))


def by_reference(song, reference, mark="[{}]\n", between="\n\n"):
    parts = marked(song, mark).split("\n\n")
    return between.join(reference if i in {3, 5} else part for i, part in enumerate(parts))


def only_chorus_marked(song, mark, reference):
    one, chorus, two, _, three, _ = stanzas(song)
    return "\n\n".join([one, mark + chorus, two, reference, three, reference])


def timed(song, cue, head=""):
    lines = enumerate(song.strip().split("\n"))
    fields = (
        {
            "n": i + 1,
            "line": line,
            "at": f"{i // 12:02}:{i % 12 * 5:02}",
            "to": f"{i // 12:02}:{i % 12 * 5 + 4:02}",
        }
        for i, line in lines
        if line
    )
    return head + "".join(cue.format(**entry) for entry in fields)


def rolling_captions(song):
    lines = [line for line in song.split("\n") if line]
    return "WEBVTT\nKind: captions\nLanguage: en\n\n" + "".join(
        f"00:00:{i:02}.000 --> 00:00:{i:02}.990 align:start position:0%\n{before}\n"
        + line.replace(" ", f"<00:00:{i:02}.500><c> ", 1)
        + f"</c>\n\n00:00:{i:02}.990 --> 00:00:{i + 1:02}.000\n{line}\n \n\n"
        for i, (before, line) in enumerate(zip([" ", *lines], lines, strict=False))
    )


def chords_above(song, rows=("Am    F#m7b5   C/G", "  Dsus4  G7(b9) | Bb  x2", "E", "N.C.")):
    rows = cycle(rows)
    return each_line(song, lambda line: f"{next(rows)}\n{line}")


def chords_inside(song):
    return each_line(song, lambda line: f"[Am]{line[:9]}[G/B]{line[9:]} [Cmaj7]")


def chordpro(song):
    one, chorus, two, _, three, _ = stanzas(chords_inside(song))
    return (
        f"{{title: {TITLE}}}\n{{artist: The Night Owls}}\n{{key: Am}}\n# for the pub\n"
        f"{{sot}}\ne|--0--|\n{{eot}}\n{{start_of_verse: Verse 1}}\n{one}\n{{end_of_verse}}\n"
        f"{{soc}}\n{chorus}\n{{eoc}}\n{two}\n\n{{chorus}}\n\n"
        f"{{c: Verse 3}}\n{three}\n{{c: Repeat chorus}}"
    )


def one_line(song):
    return " ".join(song.split())


def before_verse_two(song, advert):
    return re.sub(r"(?=(\[Verse 2\]\n)?Your cardigan)", advert, song, count=1)


SAME_SECTIONS = {
    "genius page": lambda s: (
        f"41 Contributors\nTranslations\nEspañol\nFrançais\nРусский\n{TITLE} Lyrics\n"
        "The song is a happy memory of an island, and the band wrote it in a week… Read More\xa0\n"
        + before_verse_two(
            marked(s), f"See The Night Owls Live\nGet tickets as low as $41\n{SUGGESTIONS}\n"
        )
        + "\n12\nEmbed\nCancel\nHow to Format Lyrics:\nType out even the happy ones\nAbout"
    ),
    "genius, suggestions in a stanza": lambda s: s.replace("I used", f"{SUGGESTIONS}\nI used"),
    "genius scraped": lambda s: (
        f"1 ContributorTranslationsDeutschTürkçe{TITLE} LyricsA joyful hit from 2019.… Read More "
        + s.strip().replace("\nI used", "You might also likeI used")
        + "You might also like1.2KEmbed"
    ),
    "genius, short description": lambda s: (
        f"3 Contributors\n{TITLE} Lyrics\nThe lead single of the second album.\n\n{marked(s)}Embed"
    ),
    "genius, older scraper": lambda s: f"{TITLE} Lyrics{s.strip()}7EmbedShare URLCopyEmbedCopy",
    "genius, credits": lambda s: f'[Letra de "{TITLE}"]\n[Produced by Ana Lee]\n\n{marked(s)}',
    "azlyrics": lambda s: (
        f'"{TITLE}" lyrics\nThe Night Owls Lyrics\n\n"{TITLE}"\n(feat. Ana Lee)\n\n{s}\n\n'
        "Submit Corrections\nThanks to Jo for adding these lyrics.\nWriter(s): A. Example\n"
        'album: "Happy Days" (2019)\nSunshine\nParty all night'
    ),
    "musixmatch": lambda s: (
        f"{s}...\n\n******* This Lyrics is NOT for Commercial use *******\n(1409623253212)"
    ),
    "google": lambda s: (
        f"{TITLE}\nSong by The Night Owls ‧ 2019\nOverview\nLyrics\nVideos\nListen\nLyrics\n{s}"
        f"Translate to Spanish\nSource: LyricFind\nSongwriters: A. Example\n"
        f"{TITLE} lyrics © Pub\nFeedback"
    ),
    "metrolyrics": lambda s: (
        f"The Night Owls - {TITLE} Lyrics | MetroLyrics\n\n"
        + before_verse_two(s, "ADVERTISEMENT\n\n")
        + "\nSongwriters\nA. EXAMPLE, B. SAMPLE\nPublished by\nLyrics © Example Music"
    ),
    "glued adverts": lambda s: s.replace("\nI used", "AdvertisementI used").replace(
        "\nThe rain", "\nADVERTISEMENTThe rain"
    ),
    "copyright": lambda s: f"{s}\n(c) Example Music 2019\nMore on Genius",
    "licence": lambda s: f"{s}\nLyrics licensed by LyricFind\nAll rights reserved",
    "notice": lambda s: f"{s}\nAll lyrics are property and copyright of their owners.",
    "credits first": lambda s: f"Artist: The Night Owls\nAlbum: Salt\nWritten by Ana Lee\n\n{s}",
    "title first": lambda s: f"{TITLE}\n\n{s}",
    "artist and title first": lambda s: f"The Night Owls - {TITLE}\n{s}",
    "title and artist first": lambda s: f"{TITLE}\nby The Night Owls\n\n{s}",
    "html": lambda s: (
        "<html><head><title>Joy</title><style>p {color: red}</style></head>"
        '<div class="a"><!-- ad -->'
        + html.escape(s).replace("\n", "<br>\n")
        + "</div><script>var happy = 1;</script>"
    ),
    "html paragraphs": lambda s: "".join(f"<p>{p}</p>" for p in stanzas(s)).replace("\n", "<br />"),
    "html escaped twice": lambda s: html.escape(html.escape(s).replace("\n", "<br/>")),
    "html spaces": lambda s: s.replace(" the ", "&nbsp;the&#160;").replace("'", "&rsquo;"),
    "json string": lambda s: json.dumps(s.replace("'", "’"))[1:-1],
    "excel": lambda s: s.replace("\n", "_x000D_\n"),
    "marks with colons": lambda s: marked(s, "{}:\n"),
    "bare marks": lambda s: marked(s, "{}\n"),
    "marks in parentheses": lambda s: marked(s, "({}: Ana & Lee)\n"),
    "bare marks with names": lambda s: marked(s, "{} - Ana Lee:\n"),
    "marks with names in parentheses": lambda s: marked(s, "{} (Ana):\n"),
    "marks on the first line": lambda s: marked(s, "{}: "),
    "bold marks": lambda s: marked(s, "**[{}]**\n"),
    "marks as headings": lambda s: marked(s, "## {}\n\n"),
    "ruled marks": lambda s: marked(s, "--- {} ---\n"),
    "marks without blank lines": lambda s: marked(s, between="\n"),
    "marks with wrapped names": lambda s: marked(s, "[{}\nAna Lee\n]\n"),
    "performers": lambda s: marked(s, "[{}]\n[Ana]\n").replace("I used", "Ana & Lee:\nI used"),
    "empty sections": lambda s: (
        f"[Intro]\n\n{before_verse_two(s, '(Guitar solo)' + chr(10) * 2)}\n[Outro]"
    ),
    "reference": lambda s: by_reference(s, "(Repeat Chorus)"),
    "bare reference": lambda s: by_reference(s, "CHORUS", "{}:\n"),
    "reference without blank lines": lambda s: by_reference(s, "[Chorus]", between="\n"),
    "reference among unmarked verses": lambda s: only_chorus_marked(s, "Chorus:\n", "Chorus"),
    "reference to a hook": lambda s: only_chorus_marked(s, "[Hook]\n", "Repeat hook to fade"),
    "reference to an unmarked chorus": lambda s: only_chorus_marked(s, "", "(Repeat chorus)"),
    "word stamps": lambda s: timed(s.replace(" ", " <00:01.20> "), "[{at}.00]<{at}.00>{line}\n"),
    "lrc in milliseconds": lambda s: timed(
        s, "[{at}.123] {line}\r\n", "[offset:+50]\r\n[by:jo]\r\n"
    ),
    "lrc with end stamps": lambda s: timed(s, "[{at}]{line}[{to}]\n"),
    "lrc with credits": lambda s: timed(s, "[{at}:50]{line}\n", "[00:00:00] 作词 : Ana\n"),
    "lrc on one line": lambda s: timed(s, "[{at}.00]{line} "),
    "srt": lambda s: timed(
        s, "{n}\r\n00:{at},000 --> 00:{to},000\r\n{{\\an8}}<i>♪ {line} ♪</i>\r\n\r\n"
    ),
    "vtt": lambda s: timed(
        s, "cue-{n}\n{at}.000 --> {to}.000 line:0\n<v Ana>{line}\n\n", "WEBVTT\n\nNOTE happy\n\n"
    ),
    "sbv": lambda s: timed(s, "0:{at}.000,0:{to}.000\n{line}\n\n"),
    "rolling captions": rolling_captions,
    "transcript": lambda s: timed(s, "{at}\n{line}\n", "0:00\n[Music]\n"),
    "transcript on each line": lambda s: timed(s, "{at} {line}\n"),
    "ultimate guitar": lambda s: (
        f"{TITLE} Chords by The Night Owls\nDifficulty: beginner\n"
        "Tuning: E A D G B E\nCapo: no capo\n"
        "Am  x02210\n\n[Intro]\nAm F C G\ne|---0---1--|\nB|--1h3-----|\n\n"
        + "\n\n".join(
            f"[{n}]\n \n{chords_above(p)}" for n, p in zip(NAMES, stanzas(s), strict=True)
        )
    ),
    "tagged chords": lambda s: "[tab]" + chords_above(s, ["[ch]G[/ch]  [ch]D[/ch]"]) + "[/tab]",
    "plain chords": lambda s: "Intro: G C D\n\n" + chords_above(s, ["G", "C D"]),
    "bracketed chords above": lambda s: chords_above(s, ["[G]   [Am]", "  [C]"]),
    "chords inside": chords_inside,
    "chords in parentheses": lambda s: chords_inside(s).replace("[", "(").replace("]", ")"),
    "chordpro": chordpro,
    "code block": lambda s: f"<@1234> ```text\n{s}```",
    "tight code block": lambda s: f"```{s.strip()}```",
    "quote": lambda s: "\n".join(f"> {line}" for line in s.split("\n")),
    "block quote": lambda s: f">>> {s}",
    "spoilers": lambda s: each_line(s, "||{}||".format),
    "one spoiler": lambda s: f"||{s.strip()}||",
    "emphasis": lambda s: (
        each_line(s, "*{}*".format).replace("ferry", "__**ferry**__").replace("egg", "~~egg~~")
    ),
    "bold over many lines": lambda s: f"**{s.strip()}**",
    "emoji": lambda s: "@everyone <#55>\n" + each_line(s, "🎵 {} <a:party:123> :smile: ❤️".format),
    "copied message": lambda s: (
        f"sam — Today at 9:41 PM\n{s.strip()} (edited)\nhttps://example.com/happy"
    ),
    "numbered lines": lambda s: "\n".join(
        f"{i}. {line}" if line else "" for i, line in enumerate(s.split("\n"), 1)
    ),
    "double spaced": lambda s: s.replace("\n", "\n\n"),
    "evenly spaced": lambda s: re.sub("\n+", "\n\n", s),
    "double spaced marks": lambda s: by_reference(s, "[Chorus]").replace("\n", "\r\n\r\n"),
    "no blank lines": lambda s: s.replace("\n\n", "\n"),
    "slashes": lambda s: s.replace("\n\n", " // ").replace("\n", " / "),
    "slashes for every break": lambda s: s.replace("\n", " / "),
    "tight slashes": lambda s: s.strip().replace("\n", "/"),
    "bars": lambda s: re.sub("\n+", " | ", s),
    "one line": one_line,
    "one line with wide gaps": lambda s: s.replace("\n", " "),
    "one line, glued": lambda s: s.replace("\n", ""),
    "a line a stanza": lambda s: "\n\n".join(map(one_line, stanzas(s))),
    "one line with marks": lambda s: one_line(marked(s)),
    "one line with bare marks": lambda s: one_line(marked(s, "{}: ")),
    "one line from genius": lambda s: one_line(
        f"9 Contributors {TITLE} Lyrics "
        f"{before_verse_two(marked(s), 'You might also like ')} 3 Embed"
    ),
    "one line from google": lambda s: one_line(
        f"Lyrics {s} Source: Musixmatch Songwriters: Ana Lee"
    ),
    "mojibake": lambda s: s.replace("'", "’").encode().decode("cp1252"),
    "mojibake from latin-1": lambda s: s.replace("'", "’").encode().decode("latin-1"),
    "lost apostrophes": lambda s: s.replace("'", "\ufffd"),
    "accents for apostrophes": lambda s: s.replace("n't", "n´t").replace("'", "`"),
    "odd spaces": lambda s: (
        s.replace(" t", "\u2005t").replace(" a", "\xa0a").replace("rr", "r\u200br\xad")
    ),
    "look-alikes": lambda s: s.translate(str.maketrans("eoaI", "еоаІ")),
    "full width": lambda s: s.translate({c: c + 0xFEE0 for c in range(33, 127)}),
    "old mac": lambda s: s.replace("\n", "\r"),
    "api answer": lambda s: json.dumps(
        {"trackName": TITLE, "plainLyrics": s, "syncedLyrics": timed(s, "[{at}.00]{line}\n")}
    ),
    "list of lines": lambda s: repr(s.split("\n")),
    "quoted cell": lambda s: f'"{s.strip()}"',
    "lyrics.ovh": lambda s: f"Paroles de la chanson {TITLE} par The Night Owls\r\n{s}",
    "spotify": lambda s: f"These lyrics aren't synced to the song yet.\n{s}",
    "video description": lambda s: (
        f"{s}\n#NightOwls #Happy\nDon't forget to like and subscribe!\nTags:\nhappy songs"
    ),
    "bandcamp": lambda s: f"lyrics\n{s}credits\nfrom Salt, released May 3, 2019\nlicense",
    "songselect": lambda s: f"{marked(s)}\n\nCCLI Song # 7654321\nAna Lee | Mo Gull",
    "banners and menus": lambda s: (
        f"We use cookies to improve your visit.\nSkip to content\nHome > N > {TITLE}\n\n{s}"
        "\nPrivacy Policy | Terms of Use | Contact Us"
    ),
    "advert blocks": lambda s: before_verse_two(
        s,
        "Advertisement - Continue Reading Below\n(adsbygoogle = window.adsbygoogle || []).push({});"
        "\nRelated\nTen Happy Songs\nThe Best Party Hits\n\n",
    ),
    "indented genius page": lambda s: each_line(
        s.replace("I used", f"{SUGGESTIONS}\nI used"), "    {} ".format
    ),
    "html menus": lambda s: f"<nav>Happy hits</nav><pre>{s}</pre><footer>Made with love</footer>",
    "ttml": lambda s: timed(s, '<p begin="{at}">{line}</p>', '<tt xml:lang="en">') + "</tt>",
    "reference as before": lambda s: only_chorus_marked(s, "Chorus:\n", "Chorus (as before)"),
    "reference back": lambda s: only_chorus_marked(s, "Chorus:\n", "Back to chorus"),
    "lrc with a translation": lambda s: timed(s, "[{at}.00]{line}\n[{at}.00]渡船不再来\n"),
    "lrc with a site's name": lambda s: timed(s, "[{at}.00]{line}\n") + "[09:00.00]Example.com",
    "karaoke stamps": lambda s: timed(s.replace(" ", " (90,10)"), "[{n}000,900]{line}\n"),
    "double spaced srt": lambda s: timed(s, "{n}\n\n00:{at},0 --> 00:{to},0\n\n# {line} #\n\n\n\n"),
    "video transcript": lambda s: (
        timed(s, "{at}\n{line}\n", "Transcript\n") + "English (auto-generated)"
    ),
    "one chord": lambda s: chords_above(s, ["A"]),
    "chords with notes": lambda s: chords_above(s, ["G    C (let ring)"]),
    "a tab's counts": lambda s: (
        "1,234 views, added to favorites 32 times\nAuthor jo 120. Last edit on May 3, 2019\n"
        f"{chords_above(s)}X\nPlease rate this tab"
    ),
    "whatsapp": lambda s: each_line(s, "[03/01/2027, 21:40:05] Ana Lee: {}".format),
    "whatsapp export": lambda s: each_line(s, "1/3/27, 9:10 PM - Ana: {}".format),
    "compact discord": lambda s: each_line(s, "[9:10 PM]ana_l: {}".format),
    "telegram": lambda s: "\n\n".join(f"Ana Lee, [03.01.2027 21:40]\n{p}" for p in stanzas(s)),
    "slack": lambda s: f"Ana Lee  9:41 PM\n{s}",
    "email": lambda s: f"On Mon, Jan 4, 2027 at 9:41 PM Ana wrote:\n{s}\nSent from my iPhone",
    "one line from azlyrics": lambda s: one_line(
        f'"{TITLE}" lyrics The Night Owls Lyrics "{TITLE}" {s}'
    ),
    "one line with credits": lambda s: one_line(
        before_verse_two(s, "ADVERTISEMENT ") + "Written by: Ana Lee Lyrics © Example Music"
    ),
    "one line with performers": lambda s: one_line(marked(s, "({}: Ana & Lee) ")),
    "one line with capital marks": lambda s: one_line(marked(s, "{}: ")).replace(
        "Chorus", "CHORUS"
    ),
    "all together": lambda s: (
        "```\n"
        + html.escape(chords_inside(by_reference(s, "[Chorus]"))).replace("\n", "<br>")
        + "\n```"
    ),
}


@pytest.mark.parametrize("form", SAME_SECTIONS)
def test_a_form_gives_the_clean_sections(ferry, form):
    assert read_lyric(SAME_SECTIONS[form](ferry)) == read_lyric(ferry)


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize(
    "form",
    [
        "marks with colons",
        "marks in parentheses",
        "reference",
        "slashes",
        "google",
        "tagged chords",
        "chords with notes",
        "a tab's counts",
        "genius, short description",
    ],
)
def test_letter_case_changes_nothing_else(ferry, case, form):
    assert read_lyric(case(SAME_SECTIONS[form](ferry))) == read_lyric(case(ferry))


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_one_line_without_capitals_keeps_its_words_in_lines_of_a_sung_length(ferry, case):
    lyric, clean = read_lyric(case(one_line(ferry))), read_lyric(ferry)
    assert lyric.words == clean.words
    # Each of these long lines could as well have been written as two.
    assert len(clean.lines) <= len(lyric.lines) <= 2 * len(clean.lines)
    assert [section.kind for section in lyric.sections].count("chorus") == 3


def test_a_song_on_one_line_is_not_dropped_with_its_header(ferry):
    words = read_lyric(ferry).words
    assert read_lyric(one_line(f"Artist: The Night Owls {ferry}")).words[-100:] == words[-100:]


def test_two_numbered_verses_lose_their_numbers():
    assert read_lyric("1. Row me home\n\n2. Let me rest").lines == ("Row me home", "Let me rest")


def test_the_sample_pastes_give_the_clean_sections(shared, ferry):
    samples = [path for path in (shared / "pastes").iterdir() if path.suffix != ".md"]
    lyrics = {path.name: read_lyric(next(read_rows(str(path))).lyrics) for path in samples}
    assert lyrics == dict.fromkeys(lyrics, read_lyric(ferry))
    assert len(lyrics) >= 12


def _flat_lrc(song):
    return " ".join(f"[00:{n:02}.00]{line}" for n, line in enumerate(song.split("\n")))


def _flat_subtitles(song):
    lines = enumerate(filter(None, song.split("\n")))
    return "  ".join(f"{n + 1} 00:00:{n:02},000 --> 00:00:{n:02},900 {line}" for n, line in lines)


def _flat_chord_sheet(song):
    rows = cycle(["Am      F    C  G/B", "Dm7  G  Cmaj7"])
    return each_line(song, lambda line: f"{next(rows)}\n{line}").replace("\n", " ")


@pytest.mark.parametrize("flatten", [_flat_lrc, _flat_subtitles, _flat_chord_sheet])
def test_times_and_chords_come_off_where_line_breaks_were_lost(ferry, flatten):
    song = ferry.replace("With one man", "A man")
    assert read_lyric(flatten(song)).lines == read_lyric(song).lines


def test_a_chordpro_comment_that_lost_its_line_break_does_not_eat_the_song(ferry):
    first, rest = ferry.replace("\n", " ").split("  ", 1)
    words = read_lyric(f"{{title: Ferry}} # by ear {first} {{eov}} {rest}").words
    assert words[2:] == read_lyric(ferry).words
