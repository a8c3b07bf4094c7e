"""HTML, forum tags, links and Discord's markdown."""

import re

_HIDDEN_ELEMENT = re.compile(
    r"<(script|style|head|title|nav|footer|noscript)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_BREAK_TAG = re.compile(r"</?br\b[^<>]{0,80}>[ \t]*\n?", re.IGNORECASE)
_PARAGRAPH_END = re.compile(r"</(?:p|h[1-6]|blockquote|pre)>\s*", re.IGNORECASE)
_ROW_END = re.compile(r"(?:</(?:div|li|tr)>[ \t]*\n?)+", re.IGNORECASE)
# Tags are named, because people also write <Chorus> and <I miss you>.
_TAG = re.compile(
    r"<[/!?]?(?:(?:[abipuqs]|em|strong|small|big|center|font|span|div|pre|code|blockquote|h[1-6]"
    r"|[uo]l|li|table|tbody|t[rdh]|img|hr|html|body|meta|link|section|article|main|header|tt"
    r"|button|svg|path|iframe|ins|su[bp]|mark|xml|ruby|rt)(?:\s[^<>=]{0,40}=[^<>]*)?\s?/?"
    r"|doctype[^<>]*|[cv](?:\.[\w.]+)?|(?-i:v|lang)[ .][^<>\n]{1,40})>"
    r"|\[/?(?:[iu]|(?-i:b)|quote|center|url|colou?r|size|font|spoiler|tab)(?:=[^\[\]\n]*)?\]",
    re.IGNORECASE,
)

_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]*)\]\(<?https?://[^\s()]*\)")
LINK = re.compile(
    r"<?(?:https?://|\bwww\.\w|\b(?:youtu\.be|discord\.gg|[a-z]{2,20}\.(?:com|org|net))/)\S*",
    re.IGNORECASE,
)
_DISCORD_OBJECT = re.compile(
    r"<(?:a?:\w{1,40}:\d+|(?:@[!&]?|#)\d+|t:\d+(?::\w)?|/[\w -]{1,100}:\d+)>"
    r"|(?<![\w:])(?::(?:[a-z][a-z0-9_+-]{1,40}|100|\+1):)+(?!\w)|(?<!\S)@[A-Za-z][\w.#]*"
)
_FENCE = re.compile(r"```(?:[a-z]{1,12}[ \t]*(?=\n))?")
_LINE_PREFIX = re.compile(r"^[ \t]*(?:>+[ \t]*|(?:#{1,6}|-#|[-*\u2022])[ \t]+)+", re.MULTILINE)
_ESCAPED_SIGN = re.compile(r"\\(?=[*_~`|>#\[\]()'.!-])")
# Stars inside a word are not emphasis: they censor it.
_EMPHASIS = re.compile(r"(?<![\w*])[*_]++(?=\S)|(?<=[^\s*_])[*_]++(?![\w*])")
_WRAPPER = re.compile(r"~~|`|(?<! )\|\||\|\|(?! )")
_LIST_NUMBER = re.compile(r"^ *\d{1,3}[.):]?[ \t]+(?=\S)", re.MULTILINE)


def without_markup(text: str) -> str:
    """The text that markup wraps.

    >>> without_markup("> **Hold** ||on|| <:sob:123><br>to <i>me</i>")
    'Hold on  \\nto me'
    """
    if "<" in text:
        text = _BREAK_TAG.sub("\n", _HIDDEN_ELEMENT.sub("", text))
        text = _ROW_END.sub("\n", _PARAGRAPH_END.sub("\n\n", text))
    if "<" in text or "[/" in text:
        text = _TAG.sub("", text)
    if "/" in text or "www." in text:
        text = LINK.sub("", _MARKDOWN_LINK.sub(r"\1", text))
    if any(sign in text for sign in "<:@"):
        text = _DISCORD_OBJECT.sub(" ", text)
    text = _ESCAPED_SIGN.sub("", _FENCE.sub("", text))
    if any(sign in text for sign in "~`|"):
        text = _WRAPPER.sub("", text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub("", text)
    return _LINE_PREFIX.sub("", text)


def without_line_numbers(text: str) -> str:
    """Drop numbers that count the lines or verses from 1."""
    if not text.lstrip().startswith("1"):
        return text
    numbers = [int(prefix.strip(" \t.):")) for prefix in _LIST_NUMBER.findall(text)]
    fewest = 2 if text.lstrip().startswith("1. ") else 3
    counts_lines = len(numbers) >= fewest and numbers == sorted(set(numbers))
    return _LIST_NUMBER.sub("", text) if counts_lines else text
