"""Section marks, repeat counts and other directions that are written but not sung."""

import re
from typing import NamedTuple

from lmer_engine.lyrics.lyric import SectionKind
from lmer_engine.lyrics.names import is_name

MAX_REPEATS = 16

_KINDS: dict[SectionKind, str] = {
    "pre-chorus": r"pre[ -]?(?:chorus|hook|refrain|coro)",
    "post-chorus": r"post[ -]?(?:chorus|hook|refrain|coro)",
    "chorus": r"chorus|chrous|chours|hook|refrain|coro|estribillo",
    "verse": r"verse|verso|couplet|strophe|stanza",
    "bridge": r"bridge|middle (?:8|eight)",
    "intro": r"intro(?:duction)?",
    "outro": r"outro|coda",
}
_KIND_NAMES = list(_KINDS)
SECTION_WORD = re.compile(
    rf"\b(?:{'|'.join(f'({words})' for words in _KINDS.values())})(?![a-z'])", re.IGNORECASE
)
_LOWER_SECTION_WORD = re.compile("|".join(_KINDS.values()))  # a far quicker first look
_NUMBERS = {
    name: number
    for names in (
        "one two three four five six",
        "first second third fourth fifth sixth",
        "i ii iii iv v vi",
    )
    for number, name in enumerate(names.split(), 1)
}
_NUMBER = rf"(?:\d{{1,2}}(?:st|nd|rd|th)?|{'|'.join(_NUMBERS)})"
_NUMBER_WORD = re.compile(rf"(?<![a-z\d]){_NUMBER}\b")
_FADE = r"(?:(?:to|till?|'til|until|and|&|then) )+(?:the )?(?:fade(?:[ -]?out)?|end)"
# All that a mark may say besides its section's name, its count and its performers.
_QUALIFIERS = re.compile(
    rf"(?:[\W_]|(?:{_NUMBER}|{_FADE}|repeat(?:s|ed)?|final|last|spoken|instrumental|end(?: of)?"
    r"|(?:same )?as (?:before|above)|(?:back|go) to|again|reprise|(?:with )?ad[ -]?libs?)\b)*+"
)
_REFERS = re.compile(r"repeat|as (?:before|above)|(?:back|go) to")
_COUNT = r"(?:x ?(\d{1,2})|(\d{1,2}) ?x|(\d{1,2}) (?:more )?times|(twice))"
_COUNT_IN_MARK = re.compile(rf"(?<![a-z\d]){_COUNT}(?![a-z\d])", re.IGNORECASE)
_COUNT_AT_END = re.compile(
    rf"(?:[(*] ?(?:repeats?:? ?)?{_COUNT} ?[)*]|\(repeat(?: {_FADE})?\.*\)"
    r"|(?<![^\s.,!?)])(?!(?-i:X[5-7]))(?:x ?\d{1,2}|\d{1,2}x))$",  # an X5 is a car
    re.IGNORECASE,
)
_COUNT_INSIDE_LINE = re.compile(r"\((?:x ?\d\d?|\d\d?x)\)(?= +[A-Za-z]{2})")
_COUNT_AFTER_MARK = re.compile(r"\]\v[ :]{0,3}(\(?(?:x ?\d\d?|\d\d?x)\b\)?)")
_PLAYED = (
    r"(?:(?:\w+ )?(?:guitar|piano|sax(?:ophone)?|drum|bass|organ|keyboard|harmonica|trumpet|violin"
    r"|fiddle|synth|flute|musical|instrumental) (?:solo|break|riff|interlude|lead in)"
    rf"|instrumental|interlude(?: \d)?|(?:music |repeat )+{_FADE})"
)
_DIRECTION = re.compile(
    rf"\W*{_PLAYED}\W*|[(<-]\W*(?:solo|break(?:down)?|music|spoken|rap|fades?(?: out)?|{_FADE}"
    r"|ad[ -]?libs?|applause|laugh(?:s|ter|ing)|whistling|inaudible)\W*"
    r"|(?:spoken|rap|all|both|solo|break|girls?|boys?):",
    re.IGNORECASE,
)
_REPEAT = re.compile(rf"\W*repeat( \d)?(?: {_FADE})?\W*", re.IGNORECASE)
_PERFORMERS = re.compile(r":| [\u2013\u2014-] | ?\((?=[A-Z])")
_SPEECH = re.compile(r"\b(?:i|you|said|says?|sings?|like|oh|listen|so|and|but)\b", re.IGNORECASE)

_BRACKETS = re.compile(r"\[([^\[\]]{0,200})\]|\{([^{}\n]{0,200})\}|<([A-Za-z][^<>\n]{2,60})>")
_SUNG = re.compile(
    r"\b(?:i|me|my|you|your|we|our|it|oh+|ooh+|yeah|hey|baby|don't|can't|no|na|la)\b(?![.-]\w)",
    re.IGNORECASE,
)
_RUN_ON = 100
_USUAL_NAME = r"(?:Repeat )?(?:(?:Pre|Post)-)?(?:Chorus|Verse|Bridge|Hook|Intro|Outro)(?: x?\d)?"
_MARK_IN_RUN_ON = re.compile(
    rf" ?(?<![\w(-])((?=[A-Z])(?i:{_USUAL_NAME}):"
    rf"|\((?i:{_USUAL_NAME})(?:: [^()]{{1,60}})?\))(?: |$)"
)


class Mark(NamedTuple):
    """A direction. One with no kind is a repeat count, or else just the end of a section."""

    kind: SectionKind | None = None
    number: int | None = None
    times: int = 1
    is_reference: bool = False


def with_marks_on_own_lines(text: str) -> str:
    r"""Give each bracketed mark a line; keep bracketed backing vocals; drop other notes.

    >>> with_marks_on_own_lines("Row on [oh my] [?] [x2][Chorus]Row")
    'Row on (oh my)  (x2)\n[Chorus]\nRow'
    """
    if any(bracket in text for bracket in "[{<"):
        text = _BRACKETS.sub(_bracketed, text)
    if "(" in text:
        text = _COUNT_INSIDE_LINE.sub(" ", text)
    return "\n".join(map(_split_at_marks, text.split("\n")))


def _split_at_marks(line: str) -> str:
    if "\v" not in line and len(line) <= _RUN_ON:
        return line
    parts = _COUNT_AFTER_MARK.sub(" \\1]\v", line).split("\v")
    parts = [_MARK_IN_RUN_ON.sub("\n\\1\n", p) if len(p) > _RUN_ON else p for p in parts]
    return "\n".join(piece for part in parts for piece in part.split("\n") if piece.strip())


def _bracketed(match: re.Match[str]) -> str:
    inside = " ".join(match[match.lastindex or 0].split())
    head = _PERFORMERS.split(inside)[0]
    is_stanza = match[0].count("\n") > 2 and not is_name(inside, max_words=30)
    is_sung = (is_stanza or _SUNG.search(inside)) and not re.search(r":| by |lyrics", inside)
    if SECTION_WORD.search(head) and (
        not is_sung or _named_mark(head) or (is_stanza and SECTION_WORD.match(head))
    ):
        return f"\v[{inside}]\v"
    if is_sung and "\n" in match[0]:
        return match[0][1:-1]
    is_performer = " " in inside and is_name(inside)
    if _COUNT_AT_END.fullmatch(f"({inside})") or (is_sung and not is_performer):
        return f"({inside})"
    start, end = match.span()
    is_alone = not (match.string[start - 1 : start] + match.string[end : end + 1]).strip("\n")
    return f"[{inside}]" if is_alone else ""


def read_line(line: str) -> tuple[Mark | None, str]:
    """The mark that a line opens with, and what is sung on it.

    >>> read_line("Chorus x2: Hold me close")
    (Mark(kind='chorus', number=None, times=2, is_reference=False), 'Hold me close')
    >>> read_line("Bridge over the water")
    (None, 'Bridge over the water')
    """
    if line[0] == "[" and line[-1] == "]":
        return _bracketed_mark(line[1:-1]), ""
    lower = line.lower()
    if _LOWER_SECTION_WORD.search(lower, 0, 32) and (found := _written_mark(line)):
        return found
    if len(line) > 40:
        return None, line
    if _DIRECTION.fullmatch(line):
        return (None if line[-1] == ":" else Mark()), ""
    if line[-1] == ":" and is_name(line, max_words=4) and not _SPEECH.search(line):
        return None, ""
    if "repeat" in lower and (repeat := _REPEAT.fullmatch(_COUNT_IN_MARK.sub("", line))):
        # "Repeat 1" names a stanza by a number that cannot be trusted, so nothing is repeated.
        return (
            (None, line)
            if line.isalpha()
            else (Mark(times=1 if repeat[1] else _times(line, 2)), "")
        )
    return None, line


def split_count(line: str) -> tuple[str, int]:
    """A line without its repeat count, and how many times it is sung.

    >>> split_count("Row on (x3)")
    ('Row on', 3)
    """
    may_count = line[-1] in ")*xX" or line[-1].isdigit()
    match = _COUNT_AT_END.search(line, max(0, len(line) - 40)) if may_count else None
    return (line[: match.start()].rstrip(), _times(match[0], 2)) if match else (line, 1)


def _times(text: str, default: int = 1) -> int:
    match = _COUNT_IN_MARK.search(text)
    if not match:
        return default
    count = match[match.lastindex or 0]
    return min(max(int(count), 1), MAX_REPEATS) if count.isdigit() else 2


def _bracketed_mark(inside: str) -> Mark | None:
    """Square brackets are never sung. A performer's name alone does not end a section."""
    head = _PERFORMERS.split(inside)[0]
    if section := SECTION_WORD.search(head):
        return _mark(section, head, inside)
    is_break = re.search(r"(?i)instrumental|solo|break|interlude|skit|drop|spoken", head)
    return Mark() if is_break else None


def _written_mark(line: str) -> tuple[Mark, str] | None:
    """A mark in parentheses or bare, which must say nothing that a sung line would."""
    head, *tail = _PERFORMERS.split(line, maxsplit=1) if line[0] != "(" else _in_parentheses(line)
    mark = _named_mark(head)
    if not mark:
        return None
    rest = "".join(tail).strip()
    bare_rest = _COUNT_IN_MARK.sub("", rest).lower()
    if (
        _QUALIFIERS.fullmatch(bare_rest)
        or line[0] + line[-1] == "()"
        or is_name(rest, 6)
        or " & " in rest
    ):
        return mark._replace(times=_times(line)), ""
    return (mark, rest) if line[len(head)] in ":)" else None


def _in_parentheses(line: str) -> list[str]:
    return re.split(r"[:)]| [\u2013\u2014-] ", line, maxsplit=1)


def _named_mark(head: str) -> Mark | None:
    section = SECTION_WORD.search(head)
    if not section:
        return None
    others = _COUNT_IN_MARK.sub("", f"{head[: section.start()]} {head[section.end() :]}").lower()
    return _mark(section, head, head) if _QUALIFIERS.fullmatch(others) else None


def _mark(section: re.Match[str], head: str, whole: str) -> Mark:
    head = _COUNT_IN_MARK.sub("", head).lower()
    if re.search(r"instrumental|guitar|solo|^\W*(?:end|/)|(?:chorus|verse) end", head):
        return Mark()
    number = _NUMBER_WORD.search(head.replace(section[0].lower(), " "))
    return Mark(
        kind=_KIND_NAMES[(section.lastindex or 1) - 1],
        number=number and (_NUMBERS.get(number[0]) or int(number[0].rstrip("stndrh"))),
        times=_times(whole),
        is_reference=bool(_REFERS.search(head)),
    )
