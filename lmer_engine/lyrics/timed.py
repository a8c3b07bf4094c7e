"""Lyrics with times: LRC, SRT, WebVTT and video transcripts."""

import re
from itertools import pairwise, takewhile
from statistics import median

from lmer_engine.lyrics.limits import MAX_CHARACTERS

_TIME = r"(?:\d{1,2}:)?\d{1,3}:\d{1,2}(?:[.,:]\d{1,3})?"
_STAMP = re.compile(rf"\[({_TIME})\]")
_STAMPED_LINE = re.compile(rf"((?:\[{_TIME}\][ \t]*)+)(.*)")
# The stamps of one line touch, so a space between two is a lost break after an empty line.
_LINE_IN_RUN_ON = re.compile(rf"(?:(?<=[^\]\s])[ \t]*|(?<=\])[ \t]+)(?=\[{_TIME}\])")
_WORD_STAMP = re.compile(rf"<{_TIME}>")
# QRC, KRC and YRC give each line and word a start and a length in milliseconds.
_KARAOKE_LINE = re.compile(r"^\[\d+,\d+\]", re.MULTILINE)
_KARAOKE_STAMP = re.compile(r"[\[(<]\d+,\d+(?:,\d+)?[\])>]")
_LATIN = re.compile(r"[A-Za-z]")
_SINGER = re.compile(r"^\s*(?:[MFD]|[vV]\d):\s*")
_LRC_TAG = re.compile(
    r"\[(?:ar|ti|al|au|by|re|ve|id|la|length|offset|tool|encoding|#):[^\[\]\n]*\]", re.IGNORECASE
)

_CUE = re.compile(rf"[ \t]*({_TIME})(?:[ \t]*-{{1,2}}>[ \t]*|,(?=\d:))({_TIME}).*")
_CUE_IN_RUN_ON = re.compile(rf"(?:\b\d{{1,4}} )?\b({_TIME} ?--> ?{_TIME})(?: [a-z]+:\S+)*")
_CUE_STYLE = re.compile(r"\{\\[^{}\n]*\}")
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)\b")
_PAUSE_SECONDS = 2.0

_TRANSCRIPT_TIME = re.compile(
    rf"^[ \t]*\(?{_TIME}\)?(?:[ \t]*\n(?:\d+ (?:minute|second)[\w ,]*\n)?|[ \t]+(?:- )?|\Z)",
    re.MULTILINE,
)


def without_times(text: str) -> str:
    r"""The lines of a timed lyric in sung order. Other text comes back as it is.

    >>> without_times("[00:01.00][00:09.00]Hold on\n[00:05.00]to <00:06.00>me")
    'Hold on\nto me\nHold on'
    """
    if "[" in text and _KARAOKE_LINE.search(text):
        text = _KARAOKE_STAMP.sub("", text)
    if ":" not in text:
        return text
    text = _LRC_TAG.sub("", _WORD_STAMP.sub("", text))
    if "\n" not in text.strip():
        text = _CUE_IN_RUN_ON.sub(r"\n\1\n", text)
    if any(map(_CUE.match, lines := text.strip().split("\n"))):
        is_double_spaced = not any(lines[1::2])
        return _subtitle_lines(lines[::2] if is_double_spaced else lines)
    if _STAMP.search(text):
        return _lrc_lines(text)
    # One line that opens with "5:15" is a lyric; a third of them is a transcript.
    bare, times = _TRANSCRIPT_TIME.subn("", text)
    return bare if times >= max(2, sum(map(bool, lines)) / 3) else text


def _seconds(time: str) -> float:
    """Read h:mm:ss.x, mm:ss.x or LRC's mm:ss:xx, whose order is kept if taken as h:mm:ss."""
    clock, _, fraction = time.replace(",", ".").partition(".")
    parts = reversed(clock.split(":"))
    return float(sum(int(part) * 60**i for i, part in enumerate(parts))) + float(f"0.{fraction}")


def _lrc_lines(text: str) -> str:
    if text.strip().count("\n") < 2:
        text = _LINE_IN_RUN_ON.sub("\n", text)
    timed: list[tuple[float, str]] = []
    room, now, folded = MAX_CHARACTERS - len(text), 0.0, False
    for line in text.split("\n"):
        match = _STAMPED_LINE.match(line.strip())
        if not match:
            timed.append((now, _STAMP.sub("", line)))
            continue
        words = _SINGER.sub("", _STAMP.sub("", match[2]))
        now, *again = map(_seconds, _STAMP.findall(match[1]))
        if words and timed and timed[-1][0] == now and _is_translation(words, timed[-1][1]):
            continue
        timed.append((now, words))
        for time in again:
            folded = True
            room -= max(0, len(words) - len("[0:0]"))
            if room > 0:
                timed.append((time, words))
    if folded and sum(not words for _, words in timed) > len(timed) / 3:
        timed = [entry for entry in timed if entry[1]]
    return "\n".join(words for _, words in sorted(timed, key=lambda entry: entry[0]))


def _is_translation(line: str, original: str) -> bool:
    """Players show a translation by giving it the same stamp as its line."""
    return not _LATIN.search(line) and bool(_LATIN.search(original))


def _subtitle_lines(lines: list[str]) -> str:
    """The cues' lines, with a blank line at each long pause."""
    starts = [(i, cue) for i, line in enumerate(lines) if (cue := _CUE.match(line))]
    ends = [i for i, _ in starts[1:]] + [len(lines)]
    cues = [
        _cue_text(lines[i + 1 : end], end < len(lines))
        for (i, _), end in zip(starts, ends, strict=True)
    ]
    pauses = [_seconds(b[1]) - _seconds(a[2]) for (_, a), (_, b) in pairwise(starts)]
    long_pause = median(pauses or [0]) + _PAUSE_SECONDS
    # Automatic captions roll: each cue opens with the line that closed the one before.
    rolls = sum(bool(a) and a[-1:] == b[:1] for a, b in pairwise(cues)) > max(2, 0.6 * len(cues))
    sung: list[str] = []
    for text, pause in zip(cues, [0.0, *pauses], strict=True):
        rolled = rolls and text[:1] == sung[-1:]
        sung += [""] * (pause > long_pause and not rolled) + text[rolled:]
    return "\n".join(sung)


def _cue_text(lines: list[str], has_next: bool) -> list[str]:
    lines = [_CUE_STYLE.sub("", line).replace("\\N", "\n").strip(" \t#") for line in lines]
    if has_next and lines and (lines[-1].isdigit() or (lines[-2:-1] == [""] and any(lines[:-2]))):
        lines.pop()  # the next cue's number or name
    return [line for line in takewhile(lambda line: not _VTT_BLOCK.match(line), lines) if line]
