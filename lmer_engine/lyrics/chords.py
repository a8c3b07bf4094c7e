"""Chord sheets, tablature and ChordPro."""

import re

_CHORD = (
    r"(?:[A-G][#bB]?(?:(?i:maj|min|dim|aug|sus|add)|[mM+]|[#bB/-]?\d{1,2}|\([#\w+-]{1,6}\)){0,5}"
    r"(?:/[A-G][#bB]?)?\*?|N\.?C\.?)"
)
_CHORD_TOKEN = re.compile(rf"\(?{_CHORD}\)?")
_FILLER_TOKEN = re.compile(r"[\W_]+|\(?(?:[xX]\d+|\d+[xX])\)?")
_PLAYING_NOTE = re.compile(r"\([a-z]{3,12}(?: [a-z]{2,12}){0,2}\)", re.IGNORECASE)
_SEPARATOR = re.compile(r"[\s|,]+|(?<=\w)-+(?=[A-G])")
_PLAYED_SECTION = "(?i:intro|outro|solo|interlude|instrumental|bridge|riff|ending)"
_STARTS_WITH_CHORD = re.compile(
    rf"^[ \t|:(]*(?:(\[?{_PLAYED_SECTION}[\]: ]+)[ |]*)?"
    rf"(?={_CHORD}(?![\w']))(.*)\n?",
    re.MULTILINE,
)
_IN_BRACKETS = re.compile(rf"\[{_CHORD}(?:[ |-]+{_CHORD}){{0,8}}\]")
_IN_PARENTHESES = re.compile(rf"[({{<]{_CHORD}[)}}>]")
# Chords in a sheet that has lost its line breaks. A last "A" or "Am" may open the sung line.
_ROW_IN_RUN_ON = re.compile(
    rf"(?<!\S)(?:{_CHORD} ++){{1,12}}(?:(?!Am? [a-z]|Am I\b){_CHORD})(?!\S)"
)
_PLACE = "\0"
_ROW_OF_PLACES = re.compile(r"^[ \t|]*+\0[\0 \t|-]*+(?:\n|\Z)", re.MULTILINE)
_TAGGED = re.compile(r"\[/?ch\]", re.IGNORECASE)
_TABLATURE = re.compile(
    r"^[ \t]*(?:[A-Ga-g][#b]?[ :]{0,2}\|?|\|)[\d|:]{0,4}--[-\d|hpbrxsvHPBRXSV/\\~()^*. ]{4,}.*\n?"
    rf"|^[ \t]*{_CHORD}[ \t:=-]+[xX\d](?:-?[xX\d]){{5}}\b.*\n?",
    re.MULTILINE,
)

_DIRECTIVE = re.compile(r"\{([a-z_]{1,24})(?:[: ]([^{}\n]*))?\}", re.IGNORECASE)
_SETTINGS = re.compile(
    r"t|title|st|subtitle|artist|composer|lyricist|album|year|copyright|key|capo|tempo|time"
    r"|duration|meta|define|chord|columns?|col|ns|np|new_\w+|column_break|\w+(?:font|size|colou?r)"
)
_SECTION_STARTS = {"soc": "chorus", "sov": "verse", "sob": "bridge"}
_TAB_ENVIRONMENT = re.compile(
    r"\{(?:sot|start_of_(?:tab|grid))\b.*?(?:\{(?:eot|end_of_\w+)\}|\Z)", re.DOTALL
)
# A longer one has lost its line break, and runs on into the song.
_COMMENT_LINE = re.compile(r"^[> ]*#[^\n<{]{0,100}$\n?", re.MULTILINE)


def without_directives(text: str) -> str:
    r"""ChordPro with its sections as ordinary marks, and its settings and comments gone.

    >>> without_directives("{title: Harbour}{soc}\nRow home{eoc}")
    '[chorus]\nRow home\n'
    """
    if "{" not in text:
        return text
    plain = _DIRECTIVE.sub(_directive, _TAB_ENVIRONMENT.sub("", text))
    return text if plain == text else _COMMENT_LINE.sub("", plain)


def _directive(match: re.Match[str]) -> str:
    name, value = match[1].lower(), match[2]
    if name in _SECTION_STARTS or name.startswith("start_of_"):
        return f"[{_SECTION_STARTS.get(name, name.removeprefix('start_of_'))}]"
    if name in {"eoc", "eov", "eob"} or name.startswith("end_of_"):
        return "\n"
    has_colon = match[0][len(name) + 1] == ":"
    if has_colon and (name in {"c", "ci", "cb"} or name.startswith("comment")):
        return f"[{value.strip()}]"
    return "" if _SETTINGS.fullmatch(name) and (has_colon or not value) else match[0]


def without_chords(text: str) -> str:
    r"""The words of a chord sheet.

    >>> without_chords("Am    G/B\nAm I a[F]wake\nA\nA man like me")
    'Am I awake\nA man like me'
    """
    if text.islower() and not text.upper().islower():
        upper = text.upper()
        return text if (bare := without_chords(upper)) == upper else bare.lower()
    if "[" in text:
        text = _IN_BRACKETS.sub(_PLACE, _TAGGED.sub("", text))
    bare, count = _IN_PARENTHESES.subn(_PLACE, text)
    if count > 2:
        text = bare
    text = _without_chord_places(text)
    if "\n" not in text.strip():
        unfolded, count = _ROW_IN_RUN_ON.subn(r"\n\g<0>\n", text)
        text = unfolded if count > 2 else text
    if "--" in text or "0" in text:
        text = _TABLATURE.sub("", text)
    rows = [match[2] for match in _STARTS_WITH_CHORD.finditer(text) if _is_chords(match[2])]
    if not _is_sheet(rows, text.count("\n")):
        return text
    return _STARTS_WITH_CHORD.sub(_without_row, text)


def _without_chord_places(text: str) -> str:
    """Close up where chords were, leaving no blank line for a row that held nothing else."""
    return _ROW_OF_PLACES.sub("", text).replace(_PLACE, "") if _PLACE in text else text


def _without_row(match: re.Match[str]) -> str:
    if not _is_chords(match[2]):
        return match[0]
    return "\n" if match[1] else ""


def _is_chords(row: str) -> bool:
    tokens = filter(None, _SEPARATOR.split(_PLAYING_NOTE.sub("", row)))
    return all(_CHORD_TOKEN.fullmatch(token) or _FILLER_TOKEN.fullmatch(token) for token in tokens)


def _is_sheet(rows: list[str], line_count: int) -> bool:
    """Whether rows of chords are more than a song that spells "A B C" or has "Am" on a line."""
    chords = {chord for row in rows for chord in _CHORD_TOKEN.findall(row)}
    if len(chords) < 2:
        return len(rows) >= max(4, line_count / 3)
    is_spaced = any("  " in row.strip() or "\t" in row.strip() for row in rows)
    has_quality = any(len(chord.strip("()")) > 1 for chord in chords)
    return is_spaced or has_quality or len(rows) >= max(2, line_count / 3)
