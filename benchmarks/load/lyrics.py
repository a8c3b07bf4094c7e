"""Made-up lyrics of a real song's length. No two share a verse, so no cache can help."""

import random
import re
from functools import cache

from lmer_engine.paths import SHIPPED_MODELS

_LINES = """\
I {verb} the {thing} when the {time} is {state}
You said you'd {verb} my {any} by the {place}
And all the {any} in the {place} won't {verb} me now
We were {state} and {any} in the {time}
Don't {verb} the {thing}, it's all I have of {any}
There's a {thing} in the {place} where we used to {verb}
So {verb} me like a {state} {thing}
I'm {state} as the {any} on your {thing}
Every {time} I {verb} your {any} again
Tell me why the {thing} is so {state}
Nobody can {verb} the {any} that we had
If I could {verb} you, I would {verb} the {any} too
Her {thing} was {state}, and her {any} was {state}
Down by the {place} they {verb} their {any}
It's a {state} {time} for a {any} like you
Maybe we should {verb} before the {time} comes""".splitlines()

_WORDS = {
    "verb": "hold lose break burn follow carry forget love hate miss find call leave trust chase "
    "hide blame save keep fight feel remember bury paint steal praise fear need mend answer",
    "thing": "letter window candle engine guitar shadow mirror river heart ticket photograph fire "
    "radio promise bottle coat secret moon knife garden ring storm smile ladder bell map",
    "time": "morning night winter summer weekend evening dawn autumn spring hour year midnight",
    "state": "cold golden lonely angry gentle wild broken happy quiet bitter sweet tired restless "
    "warm empty cruel bright peaceful scared alive heavy free hopeless proud tender grey",
    "place": "kitchen harbour station city valley street church desert hallway ocean market field",
}
_FORM = ["Verse", "Chorus", "Verse", "Chorus", "Bridge", "Verse", "Chorus"]
_LENGTHS = {"Verse": 8, "Chorus": 6, "Bridge": 4}


@cache
def _words():
    rows = (SHIPPED_MODELS / "lexicon" / "words.tsv").read_text(encoding="utf-8").splitlines()[1:]
    known = [row.partition("\t")[0] for row in rows]
    return {kind: words.split() for kind, words in _WORDS.items()} | {"any": known}


def lyric(seed):
    """46 lines, of which 34 differ. Every other one has its sections marked."""
    choose = random.Random(seed).choice

    def stanza(kind):
        lines = "\n".join(choose(_LINES) for _ in range(_LENGTHS[kind]))
        mark = f"[{kind}]\n" if seed % 2 else ""
        return mark + re.sub(r"{(\w+)}", lambda slot: choose(_words()[slot[1]]), lines)

    chorus = stanza("Chorus")
    return "\n\n".join(chorus if kind == "Chorus" else stanza(kind) for kind in _FORM)
