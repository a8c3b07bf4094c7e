"""What programs wrap a lyric in: JSON, a quoted cell, or a chat's names and times."""

import re

_IN_QUOTES = r'(?:[^"\\]|\\.)*+'
_LYRICS_FIELD = re.compile(
    rf'"(?:plain|synced)?lyrics(?:_body)?": ?"({_IN_QUOTES})"', re.IGNORECASE
)
_STRING = re.compile(rf"""(?:"{_IN_QUOTES}"|'(?:[^'\\]|\\.)*+')""")
_LIST_OF_STRINGS = re.compile(rf"\s*+\[\s*+(?:{_STRING.pattern},?\s*+){{2,}}+\]\s*+")
_QUOTED_CELL = re.compile(r'\s*+"((?:[^"\\]|\\.|"")*+)"\s*+')

_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? "
_CLOCK = r"\d\d?:\d\d(?::\d\d)?"
_HALF_DAY = r" ?[ap]m"
# A bare [21:10] is left alone, since it may be an LRC stamp.
_SENT = rf"(?:{_DATE}{_CLOCK}(?:{_HALF_DAY})?|{_CLOCK}{_HALF_DAY})"
_SENDER = re.compile(
    rf"^(?:\[{_SENT}\] ?|{_DATE}{_CLOCK}(?:{_HALF_DAY})? - )[^:\n]{{1,40}}: "  # WhatsApp, Discord
    rf"|^.{{1,40}}(?: \[{_SENT}\]:?|  {_SENT})$\n?"  # Telegram, Slack
    rf"|^.{{1,40}} [\u2014-] (?:(?:today|yesterday) at |{_DATE})?{_CLOCK}(?:{_HALF_DAY})? *$\n?"
    rf"|^on .{{1,40}}{_CLOCK}.{{1,100}} wrote:$\n?",
    re.IGNORECASE | re.MULTILINE,
)
_MINUTES = re.compile(r":\d\d")


def without_quoting(text: str) -> str:
    r"""The lyric in an API's answer, a list of lines or a quoted cell, with its escapes left in.

    >>> without_quoting('{"id": 7, "lyrics": "Row on"}'), without_quoting("['Row on', 'Rest']")
    ('Row on', 'Row on\nRest')
    """
    if '":' in text and (field := _LYRICS_FIELD.search(text)):
        return field[1]
    if _LIST_OF_STRINGS.fullmatch(text):
        return "\n".join(string[1:-1] for string in _STRING.findall(text))
    cell = _QUOTED_CELL.fullmatch(text)
    return cell[1].replace('""', '"') if cell and ("\n" in cell[1] or "\\n" in cell[1]) else text


def without_senders(text: str) -> str:
    """Copied messages without who sent them and when.

    >>> without_senders("[03/01/2027, 21:40:05] Ana Lee: Row on")
    'Row on'
    """
    return _SENDER.sub("", text) if _MINUTES.search(text) else text
