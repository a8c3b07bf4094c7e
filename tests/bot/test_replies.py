import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.replies.quoting import excerpt, quote
from bot.replies.reading import reading_reply
from bot.replies.why import why_reply
from lmer_engine import Explanation, Line, Rule


@pytest.fixture(scope="module")
def analysis(engine, ferry):
    return engine.analyze(ferry)


def explained(analysis, rules=(), words=(), lines=()):
    explanation = Explanation(
        rules=[Rule(text=text, quadrant="Q3", confidence=0.9) for text in rules],
        words=list(words),
        lines=[Line(text=text, weight=1) for text in lines],
    )
    return analysis.model_copy(update={"explanation": explanation})


@pytest.mark.parametrize(
    "live",
    ["@everyone", "<@12>", "<#12>", "<t:1:R>", "https://example.com", "discord.gg/x", "||x||"],
)
def test_mentions_links_and_spoilers_do_not_survive_quoting(live):
    assert live not in quote(f"come {live} now", limit=80)


@given(st.text(st.sampled_from("ab *_~`|\\[]()<>#@:/.\n"), max_size=60))
def test_a_quote_renders_as_its_own_plain_text(text):
    quoted = quote(text, limit=40)
    [line] = MarkdownIt().enable("strikethrough").parseInline(f"“{quoted}”")
    assert {token.type for token in line.children} == {"text"}
    assert line.children[0].content.replace("\u200b", "") == f"“{excerpt(text, limit=40)}”"
    assert len(quoted) <= 80


@pytest.mark.parametrize("start", ["- a", "+ a", "1. a", "12) a", "# a", "> a"])
def test_a_quote_that_starts_a_line_makes_no_list_or_heading(start):
    assert MarkdownIt().parse(quote(start, limit=40))[0].type == "paragraph_open"


def test_a_slur_is_masked_when_cut_short_or_split_by_an_invisible_character():
    assert excerpt("wh\u200bore", limit=20) == "w****"
    assert excerpt("whores", limit=5) == "w***…"


def test_the_longest_evidence_fits_discords_limits(analysis):
    flood = ["*<" * 5000] * 50
    flooded = explained(analysis, flood, flood, flood)
    why, reading = why_reply(flooded).embed, reading_reply(flooded, flood[0]).embed
    assert max(len(field.value) for field in why.fields) <= 1024
    assert len(why) <= 6000
    assert len(reading.author.name) <= 256
    assert len(reading.description) <= 600


@pytest.mark.parametrize(
    ("evidence", "reason"),
    [
        ({"rules": ["first rule", "second rule"], "words": ["grief"]}, "first rule"),
        ({"words": ["grief"], "lines": ["a line"]}, "grief"),
        ({"lines": ["a line"]}, "“a line”"),
    ],
)
def test_the_reply_ends_with_the_strongest_reason_there_is(analysis, evidence, reason):
    assert reading_reply(explained(analysis, **evidence), None).embed.description.endswith(reason)


def test_a_close_call_and_an_arc_are_said(analysis):
    close = analysis.model_copy(
        update={
            "quadrant": "Q3",
            "probabilities": {"Q1": 0.05, "Q2": 0.1, "Q3": 0.45, "Q4": 0.4},
            "close_call": "Q4",
            "arc": "Starts lonely, ends hopeful",
        }
    )
    said = reading_reply(close, None).embed.description
    assert re.search(r"close call.*45%.*40% for calm or tender", said)
    assert "Starts lonely, ends hopeful" in said


def test_why_leaves_out_what_there_is_none_of(analysis):
    reply = why_reply(explained(analysis).model_copy(update={"sections": analysis.sections[:1]}))
    assert [field.name for field in reply.embed.fields] == ["The odds", "From -4 to +4"]
    assert not reply.files
