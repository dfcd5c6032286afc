"""The page in real Chromium."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scnlang import load_save
from scnlang.project import bundled
from scnlang.web.links import ONE_SCREEN
from support.playing import AMBUSH, MARKED_UP, MARKUP, served, written


def settle(page):
    page.wait_for_selector("body[aria-busy=false]")


def click(page, selector, **how):
    page.click(selector, **how)
    settle(page)


def counter(name):
    return f'.counter[data-instance="{name}"]'


def sector(name):
    return f'[data-sector="{name}"]'


def click_counter(page, name):
    """On its bottom edge, which shows even in a stack."""
    box = page.locator(f"{counter(name)} .face").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.85)
    settle(page)


def click_card(page, name):
    click(page, sector(name), position={"x": 30, "y": 20})


def move(page, unit, to):
    click_counter(page, unit)
    click_card(page, to)


def lit_sectors(page):
    return set(page.locator("[data-sector].lit").evaluate_all("all => all.map(g => g.dataset.sector)"))


def test_mill_bridge_is_played_to_its_end_by_clicking(open_page):
    with served("mill_bridge", real_dice=True, options={"red_reserve": "false"}) as serving:
        blue, red = open_page(serving, "blue"), open_page(serving, "red")

        def end_turn():
            click(blue, "[data-action=done]")
            click(red, "[data-action=done]")
            expect(blue.locator("#prompt")).to_have_text("Blue: choose an action")

        expect(red.locator("#prompt")).to_have_text("Blue is to decide.")
        click_counter(blue, "tanks")
        assert lit_sectors(blue) == {"lane", "copse"}
        click_card(blue, "lane")
        move(blue, "sappers", "lane")
        end_turn()
        move(blue, "sappers", "bridge")
        move(blue, "tanks", "bridge")
        end_turn()
        # 8 against 3 is 2:1, and cover makes it 1:1.
        blue.hover(sector("mill"), position={"x": 30, "y": 20})
        expect(blue.locator("#tip")).to_contain_text("combat at 1:1 (8 against 3, shifted from 2:1)")
        expect(blue.locator("#tip tr")).to_contain_text(["AE17%", "NE50%", "DR33%"])
        expect(blue.locator("#tip")).to_contain_text("Attacks on this sector shift 1 column left.")
        click_card(blue, "mill")
        click(blue, '[data-face="6"]')
        expect(red.locator("#prompt")).to_contain_text("refuge")
        assert lit_sectors(red) == {"ford", "village"}
        click_card(red, "ford")
        end_turn()
        move(blue, "tanks", "mill")
        end_turn()
        move(blue, "tanks", "village")
        for page in (blue, red):
            expect(page.locator("#prompt")).to_contain_text("Blue wins (decisive)")
        with red.expect_download() as download:
            red.click("#save")
        assert load_save(download.value.path()).outcome.winner == "blue"

        blue.locator("#replay").fill("0")
        expect(blue.locator(counter("tanks"))).to_have_attribute("data-at", "camp")
        blue.locator("#replay").press("ArrowRight")
        expect(blue.locator(counter("tanks"))).to_have_attribute("data-at", "lane")
        blue.click("#now")
        expect(blue.locator(counter("tanks"))).to_have_attribute("data-at", "village")


# A button to press, by chance. After a few moves in a phase, the one that ends it.
_PRESS = """([chance, isTired]) => {
  const all = [...document.querySelectorAll("#offers button[data-action]")];
  const ending = all.filter((button) => button.offer.ends_phase);
  const busy = all.filter((button) => !button.offer.ends_phase);
  const pool = (isTired && ending.length) || !busy.length ? ending : busy;
  return all.indexOf(pool[Math.floor(chance * pool.length)]);
}"""


@pytest.mark.parametrize("name", ["brecourt_manor", "cobra", "dust_skirmish", "market_garden"])
def test_a_full_turn_is_played_by_clicking(open_page, name):
    chance = random.Random(1)
    with served(name, seed=1) as serving:
        session = serving.host.session
        page = open_page(serving, ONE_SCREEN if len(session.people) > 1 else session.people[0])
        first, phase, clicks = session.state.turn, None, 0
        while session.state.turn == first:
            assert session.state.outcome is None
            if page.locator("#curtain").is_visible():
                page.click("#lift")
            now = session.state.phase, session.asked
            phase, clicks = now, clicks + 1 if now == phase else 0
            number = page.evaluate(_PRESS, [chance.random(), clicks >= 2])
            page.locator("#offers button[data-action]").nth(number).click(force=True)
            settle(page)
            assert page.text_content("#message") == ""
        expect(page.locator("#moment")).to_contain_text(f"Turn {first + 1}")
        assert load_save(session.path).turn == first + 1


def test_it_works_by_keyboard(open_page):
    with served("mill_bridge") as serving:
        page = open_page(serving, "blue")

        def press(*keys):
            for key in keys:
                page.keyboard.press(key)
                settle(page)

        press(*["Tab"] * 5, "Enter")
        expect(page.locator("#prompt")).to_have_text("Rifles")
        press("Escape", "Tab", "Enter", "Tab", "Enter")
        expect(page.locator(counter("sappers"))).to_have_attribute("data-at", "copse")
        press("u")
        expect(page.locator(counter("sappers"))).to_have_attribute("data-at", "camp")
        press("h", "Enter")
        assert len(serving.host.session.state.moves) == 1


def test_the_map_pans_and_zooms_and_a_drag_is_no_click(open_page):
    with served("mill_bridge") as serving:
        page = open_page(serving, "blue")
        face = page.locator(f"{counter('rifles')} .face")
        before = face.bounding_box()
        page.mouse.move(before["x"] + 10, before["y"] + 10)
        page.mouse.down()
        page.mouse.move(before["x"] + 60, before["y"] - 30, steps=2)
        page.mouse.up()
        after = face.bounding_box()
        assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((50, -40), abs=1)
        assert not lit_sectors(page)
        page.click("#zoom-in")
        assert face.bounding_box()["width"] == pytest.approx(1.4 * before["width"], rel=0.02)
        page.click("#zoom-fit")
        assert face.bounding_box() == pytest.approx(before, abs=1)


def test_a_double_click_is_one_decision_and_a_refused_click_says_why(open_page):
    with served("mill_bridge") as serving:
        page = open_page(serving, ONE_SCREEN)
        move(page, "tanks", "copse")
        page.dblclick("[data-action=done]", delay=150)
        expect(page.locator("#prompt")).to_have_text("Red: choose an action")
        click(page, "[data-action=done]")
        move(page, "tanks", "ford")
        expect(page.locator("#message")).to_contain_text("The water is too deep for armour.")
        assert [move.text for move in serving.host.session.state.moves] == [
            "move(tanks, copse)",
            "done",
            "done",
        ]


def test_reloading_and_restarting_lose_nothing(open_page):
    with served("mill_bridge") as serving:
        page = open_page(serving, "blue")
        move(page, "tanks", "lane")
        page.reload()
        expect(page.locator(counter("tanks"))).to_have_attribute("data-at", "lane")
    expect(page.locator("#offline")).to_be_visible()
    with served("mill_bridge"):
        expect(page.locator("#offline")).to_be_hidden()
        move(page, "rifles", "copse")
        expect(page.locator("#log .decision")).to_have_text(
            ["blue: move(tanks, lane)", "blue: move(rifles, copse)"]
        )


def test_live_preview_shows_errors_and_then_the_new_map(open_page):
    text = bundled()["mill_bridge"].read_text("utf-8")
    with served(written(text)) as serving:
        page = open_page(serving, "blue")
        move(page, "tanks", "lane")
        written(text.replace("| mill    | village ", "| mill    | vilage  "))
        expect(page.locator("#problem")).to_contain_text("vilage")
        written(text.replace("village", "hamlet"))
        expect(page.locator(sector("hamlet"))).to_be_visible()
        expect(page.locator("#problem")).to_be_hidden()
        expect(page.locator(counter("tanks"))).to_have_attribute("data-at", "lane")
        assert "hamlet" in json.dumps(json.loads(Path("game.save.json").read_bytes())["files"])


def test_markup_shows_as_typed(open_page):
    with served(written(MARKED_UP)) as serving:
        page = open_page(serving, "blue")
        assert page.title() == page.text_content("h1") == MARKUP
        expect(page.locator("#offers")).to_contain_text(f"Walk {MARKUP}")
        expect(page.locator(counter("scout"))).to_contain_text("<b>&")
        page.hover(sector("hill"))
        expect(page.locator("#tip")).to_contain_text(f"Rule {MARKUP}")
        move(page, "scout", "hill")
        expect(page.locator("#log .say")).to_have_text(f"Said {MARKUP}")
        page.goto(serving.links.address("blue") + "sheet")
        assert page.title() == page.text_content("h1") == MARKUP


def test_one_screen_is_covered_before_the_next_sides_secrets_are_shown(open_page):
    with served(written(AMBUSH)) as serving:
        page = open_page(serving, ONE_SCREEN)
        page.click("#lift")
        click_card(page, "ravine")
        click(page, '#offers [data-instance="7319"]')
        expect(page.locator("#curtain")).to_contain_text("Hand the screen to blue.")
        assert "7319" not in page.content()
        expect(page.locator(counter("mine"))).to_have_count(0)
