import shutil
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from lmer_engine.library.map import map_page

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"
MARKUP = "</script><!--<script><img src=x onerror=document.title=1> &amp; $data ${x} \\u003c"
PLACES = {"Déjà Vu": (2, 2), "Don’t Go": (-2, -2), MARKUP: (-2, 2), "Long" * 99: (3.9, -3.9)}
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


# Playwright keeps an event loop running, which must end before other modules' async tests.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture(scope="module")
def songs(engine):
    some = engine.catalogue[np.arange(len(PLACES))]
    entries = [
        replace(entry, title=title, artist="The Band")
        for entry, title in zip(some.entries, PLACES, strict=True)
    ]
    return replace(
        some,
        entries=np.array(entries, dtype=object),
        points=np.array([*PLACES.values()], dtype=np.float32),
        probabilities=np.eye(4, dtype=np.float32)[[0, 2, 1, 3]],
    )


@pytest.fixture
def visit(browser, tmp_path):
    """Open a map. It must raise no error and make no request."""
    pages, trouble = [], []

    def open_map(songs, **device):
        (path := tmp_path / "map.html").write_bytes(map_page(songs))
        pages.append(page := browser.new_page(**device))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda sent: sent.url == path.as_uri() or trouble.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_map
    for page in pages:
        page.close()
    assert not trouble


def pixel(page, valence, arousal):
    box = page.locator("canvas").bounding_box()
    return (
        box["x"] + box["width"] / 2 * (1 + valence / 4.16),
        box["y"] + box["height"] / 2 * (1 - arousal / 4.16),
    )


def test_hovering_names_the_song_as_text_and_its_dot_is_drawn(visit, songs):
    page = visit(songs)
    for title, (valence, arousal) in PLACES.items():
        page.mouse.move(*pixel(page, valence, arousal))
        expect(page.locator("#tip .name")).to_have_text(f"The Band - {title}")
        expect(page.locator("#tip")).to_contain_text(f"valence {valence:+.1f}")
    page.mouse.move(*pixel(page, 0, 0))
    expect(page.locator("#tip")).to_be_hidden()
    assert (page.title(), page.locator("img").count()) == ("How your songs feel", 0)
    page.wait_for_function(
        """() => dots.getContext("2d").getImageData(dots.width * .74, dots.height * .26, 1, 1)
            .data[3] > 200"""
    )


def test_search_ignores_case_accents_and_order(visit, songs):
    page = visit(songs)
    for typed, title in {"VU deja": "Déjà Vu", "band don't": "Don’t Go", "<img": MARKUP}.items():
        page.fill("#search", typed)
        expect(page.locator("#list .name")).to_have_text([f"The Band - {title}"])
        expect(page.locator("#tip")).to_contain_text(title)
    page.fill("#search", ".*")
    expect(page.get_by_role("status")).to_have_text("No song matches")
    page.click("#reset")
    expect(page.get_by_role("status")).to_have_text("4 songs")


def test_the_wheel_zooms_about_the_pointer_and_a_drag_moves(visit, songs):
    page = visit(songs)
    x, y = pixel(page, 2, 2)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -600)
    expect(page.locator("#out")).to_be_enabled()
    page.mouse.down()
    page.mouse.move(x - 100, y + 50, steps=3)
    page.mouse.up()
    page.mouse.click(x - 100, y + 50)
    expect(page.locator("#list .name")).to_have_text(["The Band - Déjà Vu"])


def test_a_phone_can_tap_and_pinch_and_nothing_spills(visit, songs):
    page = visit(songs, **PHONE)
    page.touchscreen.tap(*pixel(page, 3.7, -3.7))
    expect(page.locator("#tip")).to_contain_text("LongLong")
    expect(page.get_by_role("status")).to_have_text("1 song here")
    tip = page.locator("#tip").bounding_box()
    assert 0 <= tip["x"] < tip["x"] + tip["width"] <= 320
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    (x, y), screen = pixel(page, 0, 0), page.context.new_cdp_session(page)
    for kind, gap in ("touchStart", 20), ("touchMove", 50), ("touchMove", 90):
        fingers = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator("#out")).to_be_enabled()


def test_a_hundred_thousand_songs_can_all_be_reached(visit, songs):
    page = visit(songs[np.array([0] * 99_999 + [1])])
    expect(page.get_by_role("status")).to_have_text("100,000 songs")
    expect(page.locator("#list li")).to_have_count(50)
    page.click("#more")
    expect(page.locator("#list li")).to_have_count(100)
    page.fill("#search", "dont go")
    expect(page.locator("#list .name")).to_have_text(["The Band - Don’t Go"])
