"""What lyric sites, scrapers, search pages and APIs put around a song."""

import re
from itertools import dropwhile, takewhile

from lmer_engine.lyrics.marks import SECTION_WORD
from lmer_engine.lyrics.names import ARTIST_AND_TITLE, is_name
from lmer_engine.lyrics.words import WORD

_HEAD_LINES = 40
_MIN_SONG_WORDS = 12
_LONGEST_CREDIT = 200
_SUGGESTION_HEADINGS = frozenset({"you might also like", "related", "related songs"})
_SUGGESTION_LINES = 6  # Genius suggests three songs, each as a title and an artist.

# The count of contributors, any translations, "Title Lyrics" and any description of the song.
_GENIUS_HEADER = (
    r"(?i)\A.{0,1500}?\d ?contributors?(?:.{0,900}?lyrics(?!\]))?"
    r"(?:[^\[]{0,1500}?read more|\s*+[^\[\n]{1,1500}[.!?\"]\s*+(?=\[))?"
)
# A heading or a row of tabs that ends in "Lyrics", on a page that has lost its line breaks.
_RUN_ON_HEADER = (
    r'\A(?=[^\n]{200})[^\n]{0,150}(?:[A-Z]\S{0,30}|recordings) Lyrics (?:"[^"\n]{1,80}" )?(?=[A-Z])'
)
# Scrapers glue these to the words beside them. Each comes after a cheap sign that it is there.
_GLUED = [
    (sign, re.compile(pattern, re.MULTILINE | re.DOTALL), replacement)
    for sign, pattern, replacement in [
        ("contributor", _GENIUS_HEADER, ""),
        ("translations", r"\A\s*+Translations.{0,900}? Lyrics", ""),
        ("lyrics", r"\A(?:[^\n]{1,150} (?:Lyrics(?=[\[A-Z])|lyrics(?=\[))|Lyrics (?=[A-Z]))", ""),
        ("lyrics", _RUN_ON_HEADER, ""),
        ("adsbygoogle", r"\(adsbygoogle ?=[^\n]{1,60}?\);", "\v"),
        ("rate this tab", r"(?i)^X\n+(?=Please rate)", ""),
        ("read more", r"\A[^\[]{0,1500}?(?:\.\.\.|\n) ?Read More\b", ""),
        ("tickets as", r"(?i)(?:see [^\n]{1,60}? live\s{0,3})?get tickets as low as \D?\d+", "\v"),
        ("also like", r"(?<=[^\n])(?<![\"(])You might also like(?! [a-z])", "\v"),
        ("also like", r"You might also like(?!(?:ly|wise|[sd])\b)(?=[\w\[(\"']| \[)", "\v"),
        ("advertisement", r"(?<=[a-z)!?,.\]])\[?(?:Advertisement| ?ADVERTISEMENT)\]?", "\v"),
        ("advertisement", r"Advertisement(?=[A-Z\[])|ADVERTISEMENT(?=[A-Z][a-z ']|\[)", "\v"),
        ("also like", r"(?i)(?<=[\w)!?])you might also like(?! [a-z])", "\v"),
        ("also like", r"(?i)you might also like(?=\[|\d)", "\v"),
        ("embed", r"(?:(?<!\d)\d[\d.]{0,6}K?\s{0,2})?Embed(?:Share ?URL\w*|\s*+\Z)", "\nEmbed"),
        ("embed", r"(?i)(?:(?<!\d)\d{1,6}\s?|(?<=\S))embed$", "\nEmbed"),
        ("source:", r"(?<=[^\n])(?=Source: ?(?:Musixmatch|LyricFind))", "\n"),
        ("writ", r"(?<=[^\n])(?=Songwriters?:|Writer\(s\):|Written [Bb]y:)", "\n"),
        ("lyrics", r" (?=Lyrics (?:\xa9|(?i:licensed|powered|provided) ))", "\n"),
        ("commercial use", r"(?:\.\.\.\s{0,4})?\*{0,9} ?(?=This Lyrics is NOT for)", "\n"),
        ("(edited)", r" ?\(edited\)$", ""),
        ("lyrics |", r"(?<=Lyrics) \| [\w. ]{1,40}$", ""),
    ]
]
_SEAM = re.compile(r"\n?\v+\n?")

# After one of these the song is over.
_END = re.compile(
    r"\d*embed$|submit corrections|source: ?(?:musixmatch|lyricfind)|how to format lyrics"
    r"|this lyrics is not for commercial|lyrics (?:are )?(?:licensed|powered|provided) "
    r"|people also (?:ask|search for)$|you may also like$|azlyrics$"
    r"|(?:tags:|privacy policy|terms of (?:use|service))$|ccli (?:song|licen[cs]e)"
    r"|(?:please )?rate (?:this tab|these lyrics)|sent from my (?:iphone|ipad|android|galaxy)$"
)
# These are never sung, but they come before a song as well as after it.
_CREDIT = re.compile(
    r"(?:(?:song ?)?writers?|authors?|composers?|producers?|publishers?|lyricists?)(?:\(s\)|/s)? ?:"
    r"|(?:songwriters?|published by|credits)$"
    r"|(?:don't forget to|please) (?:like\W+(?:\w+\W+){0,3})?subscribe\b"
    r"|(?:lyrics|words (?:and|&) music|music (?:and|&) (?:lyrics|words)|transcribed|tabbed|lrc"
    r"|subtitles|captions|synced|lyrics \w+) by\b"
    r"|(?:written|produced|composed|published|submitted|performed|arranged|music|words) by ?:"
    r"|copyright ?(?::|\(c\)|\d{4})|all rights reserved\W*$|read more: |more on genius$"
    r"|(?:copyright|\(c\)) ?.{0,100}\b(?:\d{4}|ltd|llc|inc|publishing)\b"
    r"|thanks to .{1,200} for (?:(?:adding|correcting|sending) )?(?:these|the) lyrics"
    r"|(?:all )?lyrics (?:are (?:the )?property|taken from|from:|source)"
    r"|(?:\u4f5c\u8bcd|\u4f5c\u66f2|\u7f16\u66f2|\u5236\u4f5c\u4eba) ?:"
)
_CREDIT_TO_A_NAME = re.compile(
    r"\W*(?:written|produced|composed|published|submitted|performed|recorded|song|music|words"
    r"|mixed|mastered|arranged|chords|tabs?) by ([^(;]*)",
    re.IGNORECASE,
)
_NOISE = re.compile(
    r"(?:lyrics|advertisements?|sponsored(?: content| links?)?|ad|translations?|romani[sz]ation"
    r"|(?:read|show|see) (?:more|less)|(?:see|view|show|print|edit|add|copy|full|correct|submit"
    r"|share|report) (?:full |these |the |all )?lyrics|translate to \w+|sign (?:up|in)|log ?in"
    r"|(?:song )?discussions? is protected.*|report (?:a problem|this ad)|add to (?:playlist"
    r"|favou?rites)|share url|overview|other recordings|main results"
    r"|\d[\d.,]*[km]? (?:contributors?|views?|viewers?|comments?)|\d{10,}|edited|webvtt"
    r"|skip to (?:main )?content|(?:accept|reject) (?:all )?cookies|(?:show )?transcript"
    r"|english \(auto-generated\)"
    r"|(?:standard tuning|no capo)|capo(?: on)? \d.{0,20}|page \d+/\d+"
    r"|see .{1,60} live\b.*tickets.*|get tickets as low as.*)\W*$"
    r"|(?:title|song|artist|album|genre|released?|release date|year|label|track|source|language"
    r"|capo|tuning|key|tempo|bpm|difficulty|chords(?: used)?|strumming(?: pattern)?) ?:"
    r"|(?:feat|ft)\. |from \".*\" soundtrack|send \".*ringtone to your|find more lyrics"
    r"|(?:we|this (?:web)?site) uses? cookies|home [>\xbb\u203a] |paroles de la chanson "
    r"|advertisement\W+(?:continue|scroll|story)|(?:article|story|lyrics) continues? below"
    r"|these lyrics (?:aren't|are not) (?:time.)?synced|song by .{1,80} [\u2027\xb7\u2022] \d{4}$"
    r"|[\d,]+ views, added to|author .{1,60} last edit on |(?:#[a-z]\w* ?){2,}+$"
    r"|(?:by )?[\w-]{1,40}\.(?:com|org|net)$"
)
_ANY_FURNITURE = re.compile(rf"\W{{0,20}}(?:({_END.pattern})|({_CREDIT.pattern})|{_NOISE.pattern})")
_SITE = re.compile(r"\xa9|lyrics?\w{0,12}\.(?:com|org|net)|lyrics (?:database|index|are found on)")

_LYRICS_HEADING = re.compile(
    r"(?:(?P<name>.{1,120}) )?(?:lyrics|chords)(?: (?:by|[|\u2013\u2014-]) .{1,80})?:?",
    re.IGNORECASE,
)


def without_glued_furniture(text: str) -> str:
    r"""Cut out the furniture that shares a line with the song.

    >>> without_glued_furniture("3 ContributorsRow Lyrics[Verse]\nRow onYou might also likeRow")
    '[Verse]\nRow on\nRow'
    """
    lower = text.lower()
    for sign, pattern, replacement in _GLUED:
        if sign in lower:
            text = pattern.sub(replacement, text)
    return _SEAM.sub("\n", text) if "\v" in text else text


def without_furniture_lines(lines: list[str]) -> list[str]:
    """Drop the lines of a header, of adverts and of a footer."""
    lines = _after_heading(lines)
    kept: list[str] = []
    words = resume = 0
    size, total = 0, sum(map(len, lines))
    last_sign_of_song = _last_sign_of_song(lines)
    for i, line in enumerate(lines):
        if i < resume:
            continue
        lower = line.lower()
        if lower.rstrip(":") in _SUGGESTION_HEADINGS:
            resume = i + 1 + _suggestion_count(lines[i + 1 : i + 1 + _SUGGESTION_LINES])
            continue
        match = _ANY_FURNITURE.match(lower)
        is_credit = bool(match and match[2]) or _is_credit(line, lower)
        holds_song = words < _MIN_SONG_WORDS and len(line) > max(_LONGEST_CREDIT, total / 2)
        if holds_song or not (match or is_credit):
            kept.append(line)
            words += line.count(" ") + bool(line)
            size += len(line)
            continue
        is_end = bool(match and match[1]) or (is_credit and size > 0.7 * total)
        if is_end and words >= _MIN_SONG_WORDS and i > last_sign_of_song:
            break
    return _after_title(kept)


def _is_credit(line: str, lower: str) -> bool:
    if ("lyric" in lower or "\xa9" in line) and _SITE.search(lower):
        return True
    match = _CREDIT_TO_A_NAME.match(line) if " by " in lower else None
    return bool(match and is_name(match[1], max_words=30))


def _last_sign_of_song(lines: list[str]) -> int:
    """The last line that is a section mark or a whole sung line heard before."""
    first = {line: i for i, line in reversed(list(enumerate(lines)))}
    for i in reversed(range(len(lines))):
        line = lines[i]
        if line.startswith(("[Verse", "[Chorus")) or (
            first[line] < i and line.count(" ") > 3 and not is_name(line)
        ):
            return i
    return -1


def _suggestion_count(following: list[str]) -> int:
    """How many of the lines after "You might also like" are other songs' titles and artists."""
    block = list(takewhile(lambda line: line and line[0] != "[", following))
    names = [is_name(line, max_words=12) for line in block]
    # A title or an artist or two may be written in lower case.
    if len(block) == _SUGGESTION_LINES and names.count(False) <= 2 and any(names[-2:]):
        return len(block)
    count = len(list(takewhile(bool, names)))
    return count - count % 2


def _after_heading(lines: list[str]) -> list[str]:
    """Skip past "Title Lyrics" and the site's menus above it."""
    start = 0
    for i, line in enumerate(lines[:_HEAD_LINES]):
        lower = line.lower()
        match = ("lyrics" in lower or "chords" in lower) and _LYRICS_HEADING.fullmatch(line)
        if match and _is_heading(match):
            start = i + 1
        elif line.startswith("[") or (
            line.count(" ") > 3
            and not is_name(line, max_words=14)
            and not any(_ANY_FURNITURE.match(near.lower()) for near in lines[i : i + 2])
        ):
            break
    rest = list(dropwhile(lambda line: not line, lines[start:]))
    if sum(line.count(" ") + 1 for line in rest) < i:
        return lines
    is_quoted_title = start and rest and rest[0][0] == rest[0][-1] == '"' and rest[1:2] == [""]
    return rest[1:] if is_quoted_title else rest


def _is_heading(match: re.Match[str]) -> bool:
    name = match["name"]
    if not name or name[0] == name[-1] == '"' or ARTIST_AND_TITLE.search(name):
        return True
    return is_name(name, max_words=14) and (" Lyrics" in match[0] or len(name.split()) > 1)


def _after_title(lines: list[str]) -> list[str]:
    """Skip an opening "Artist - Title" or a title that stands alone above the song."""
    lines = list(dropwhile(lambda line: not line, lines))
    head = list(takewhile(lambda line: line and line[0] != "[", lines[:3]))
    if head and " - " in head[0] and not all(map(is_name, head[1:])):
        head = head[:1]
    song = [line for line in lines[len(head) : len(head) + 8] if line and line[0] != "["]
    if (
        not 0 < len(head) < 3
        or len(song) < 2
        or sum(is_name(line, 30) for line in song) > len(song) / 2
    ):
        return lines
    if not all(is_name(line, max_words=14) and line[-1] not in ",.!:" for line in head):
        return lines
    words = WORD.findall(" ".join(head))
    capitals = {word for word in words if word.istitle() or "'" in word[2:]} - {"I", "Oh"}
    is_title = "," not in head[0] and len(capitals) > (1 if ARTIST_AND_TITLE.search(head[0]) else 2)
    return (
        lines[len(head) :]
        if is_title and head[0][0] != "(" and not SECTION_WORD.search(" ".join(head))
        else lines
    )
