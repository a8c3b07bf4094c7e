"""How verses and choruses are arranged: the paper's structural features (StruBF)."""

import re

from lmer_engine.lyrics import Lyric, words_of

# Such as "(Live)", "[Remix]", " - 2011 Remaster" and "feat. Someone", which are not sung.
_TITLE_NOTES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\s-\s.*|\b(?:feat|ft)\..*", re.IGNORECASE)


def structure_features(lyric: Lyric) -> dict[str, float | None]:
    """The paper's 12, in its order. Bridges, intros and the like are neither verse nor chorus."""
    letters = {"verse": "V", "chorus": "C"}
    form = "".join(letters.get(section.kind, "") for section in lyric.sections)
    verses, choruses = form.count("V"), form.count("C")
    has_both = verses > 0 and choruses > 0
    return {
        "chorus_count": float(choruses),  # #CH
        "title_count": title_count(lyric),  # #Title
        "section_count": float(len(form)),  # #VorC
        "verse_count": float(verses),  # #V
        "starts_with_chorus": float(form.startswith("C")),  # C...
        "verse_share": verses / max(len(form), 1),  # #V/Total
        "chorus_share": choruses / max(len(form), 1),  # #C/Total
        "ends_with_two_choruses": float(form.endswith("CC")),  # >2CAtTheEnd
        "alternates": float(has_both and "VV" not in form and "CC" not in form),  # VCVC...
        "chorus_between_verses": float(has_both and "VV" not in form),  # VCCVCC...
        "verse_between_choruses": float(has_both and "CC" not in form),  # VVCVC
        # The paper counts ten patterns and lists nine; this is the counterpart of C...
        "ends_with_chorus": float(form.endswith("C")),
    }


def title_count(lyric: Lyric) -> float | None:
    """How often the title is sung, or None when the title is unknown."""
    written = (lyric.title or "").replace("\u2019", "'")
    title = words_of(_TITLE_NOTES.sub(" ", written)) or words_of(written)
    if not title:
        return None
    return float(_as_sung(lyric.words).count(_as_sung(title)))


def _as_sung(words: tuple[str, ...]) -> str:
    """Words between marks, spelt so that "dont" is "don't" and "dancin" is "dancing"."""
    return f"<{'><'.join(words)}>".replace("'", "").replace("ing>", "in>")
