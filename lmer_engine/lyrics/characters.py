"""Any spelling of the characters to one plain spelling."""

import html
import re
import unicodedata

_ESCAPED_BREAK = re.compile(r"(?:\\{1,2}r)?\\{1,2}n")
_ESCAPED_CHARACTER = re.compile(r"\\u([0-9a-fA-F]{4})")
_LINE_END = re.compile("\r+\n|[\r\v\f\x1c-\x1e\x85\u2028]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_TERMINAL_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")
# html.unescape alone would also rewrite "this&nothing", whose "&not" needs no semicolon.
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8}\d{0,2});")

_MAYBE_MOJIBAKE = re.compile("[\x80-\x9f\xc2-\xf4\u201a\u221a\u0432]")
_LOST_APOSTROPHE = re.compile(
    r"(?<=[a-zA-Z])(?:[`?\"\ufffd]|''|\\'|\ufffd{3})(?=(?:s|t|m|d|ll|re|ve)\b)", re.IGNORECASE
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u02bc\u02b9\xb4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2212", "-")
    | dict.fromkeys("\u2800\u3164\u1680", " ")
    | dict.fromkeys("\u2122\ufe0e\ufe0f\u20e3\u034f", "")
    | {"\u266f": "#", "\u266d": "b"}
    | {"\xd7": "x", "\u2029": "\n\n", "\u3010": "[", "\u3011": "]", "\u2117": "\xa9"}
)
_INVISIBLE = frozenset({"Cf", "Cc", "Cs", "Co", "Cn"})

# Cyrillic and Greek letters that are drawn like Latin ones.
_LOOK_ALIKES = str.maketrans(
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455\u04bb\u0501\u051b\u051d"
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0423\u0425\u0406\u0408\u0405"
    "\u03bf\u03bd\u03b1\u03b9\u03c1\u0391\u0392\u0395\u0397\u0399\u039a\u039c\u039d\u039f"
    "\u03a1\u03a4\u03a5\u03a7",
    "aeopcyxijshdqwABEKMHOPCTYXIJSovaipABEHIKMNOPTYX",
)
_CYRILLIC_OR_GREEK = re.compile("[\u0370-\u052f]")
_LETTERS = re.compile(r"[^\W\d_]+")


def plain_characters(text: str) -> str:
    r"""Text with ``\n`` line ends, straight quotes, and no escapes, mojibake or hidden characters.

    >>> plain_characters("Don\xe2\u20ac\u2122t l\u0435ave\u200b me &amp; go")
    "Don't leave me & go"
    """
    text = _unescaped(text)
    if _MAYBE_MOJIBAKE.search(text):
        from ftfy import fix_encoding

        text = fix_encoding(text)
    text = _CONTROL.sub("", _TERMINAL_COLOUR.sub("", _LINE_END.sub("\n", text)))
    if any(sign in text for sign in ("`", "?", '"', "''", "\\", "\ufffd")):
        text = _LOST_APOSTROPHE.sub("'", text)
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", _NOT_ASCII.sub(_plain_character, text))
    return _without_look_alikes(text) if _CYRILLIC_OR_GREEK.search(text) else text


def _unescaped(text: str) -> str:
    """Undo the escapes of JSON, Excel and HTML."""
    if "\\" in text:
        text = _ESCAPED_BREAK.sub("\n", text).replace('\\"', '"').replace("\\/", "/")
        text = _ESCAPED_CHARACTER.sub(lambda escape: chr(int(escape[1], 16)), text)
    text = text.replace("_x000D_", "\r")
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)


def _plain_character(match: re.Match[str]) -> str:
    character = match[0]
    if (plain := character.translate(_PLAIN)) != character:
        return plain
    category = unicodedata.category(character)
    if category in _INVISIBLE:
        return ""
    # Emoji and music notes go; the copyright sign stays to give away a footer.
    return " " if category in {"So", "Sk"} and character != "\xa9" else character


def _without_look_alikes(text: str) -> str:
    """Respell words that only look English, unless the text really is Cyrillic or Greek."""
    if (
        4 * len(_CYRILLIC_OR_GREEK.findall(text.translate(_LOOK_ALIKES)))
        > len(_CYRILLIC_OR_GREEK.findall(text))
        and len(_NOT_ASCII.findall(text)) > len(text) / 4
    ):
        return text

    def respell(word: re.Match[str]) -> str:
        latin = word[0].translate(_LOOK_ALIKES)
        return word[0] if _CYRILLIC_OR_GREEK.search(latin) else latin

    return _LETTERS.sub(respell, text)
