"""Making decisions on the page, in real Chromium, with a mouse and with a finger."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scnlang import load_save
from scnlang.web.links import ONE_SCREEN
from support.browsing import (
    advice,
    carry_out,
    catch_up,
    click,
    click_at,
    counter,
    marked,
    on,
    point_on,
    sector,
    settle,
)
from support.playing import COUNCIL, hex_field, play, served, written
from support.settings import SOAK

pytestmark = pytest.mark.usefixtures("in_scratch")

SKIRMISH = str(Path(__file__).with_name("skirmish.scn"))


def moves(serving):
    return [move.text for move in serving.host.session.state.moves]


def marks(page, mark):
    """The counters that bear it."""
    found = page.locator(f".counter[data-mark~={mark}]")
    return set(found.evaluate_all("all => all.map((one) => one.dataset.instance)"))


@on("phone")
def test_a_click_selects_and_only_a_plain_move_needs_no_confirming(open_page, on_phone):
    with served(SKIRMISH) as serving:
        page = open_page(serving, "blue", on_phone)
        click(page, counter("pickets"))
        expect(page.locator("#confirm")).to_contain_text("Air strike")
        expect(page.locator("#proposal")).to_contain_text("1 strike")
        click(page, "#cancel", counter("gunners"))
        expect(page.locator("#confirm")).to_contain_text("Withdraw")
        click(page, "#cancel", counter("rifles"), counter("tanks"))
        assert (marks(page, "chosen"), moves(serving)) == ({"tanks"}, [])
        expect(page.locator(".instead")).to_contain_text("Rifles")
        assert len(marked(page, "moves")) == 6
        click(page, sector("0305"))
        assert moves(serving) == ["move(tanks, 0305)"]
        click(page, "[data-action=done]")
        assert len(moves(serving)) == 1
        click(page, "#confirm")
        assert moves(serving)[1:] == ["done"]


@on("laptop")
def test_a_battle_is_marked_explained_and_told_over_the_map(open_page, on_phone):
    with served(SKIRMISH, real_dice=True) as serving:
        blue, red = open_page(serving, "blue", on_phone), open_page(serving, "red", on_phone)
        outlines = blue.locator('.glow.acts[data-on="0504"]')
        styles = outlines.evaluate_all(
            "all => all.map(getComputedStyle).map((s) => [s.stroke, s.strokeDasharray])"
        )
        assert len({colour for colour, _ in styles}) == len({dash for _, dash in styles}) == 2
        click(blue, counter("guards"), "[data-proposes=attack]")
        assert marks(blue, "involved") == {"scouts", "lancers", "guards"}
        assert marked(blue, "involved") == {"0503", "0504", "0505"}
        expect(blue.locator(".odds")).to_contain_text("2:1")
        expect(blue.locator(".odds td:nth-child(2)")).to_have_text(["17%", "33%", "50%"])
        expect(blue.locator(".odds tr", has_text="50%")).to_contain_text("Guards")
        click(blue, "#confirm", '[data-face="2"]')
        expect(blue.locator("#recap kbd")).to_have_text("2")
        expect(blue.locator("#recap")).to_be_in_viewport(ratio=1)
        expect(red.locator("#prompt")).to_contain_text("Guards")
        assert (marks(red, "chosen"), len(marked(red, "selects"))) == ({"guards"}, 4)


@on("phone")
def test_prices_are_real_and_cards_stay_in_view(open_page, on_phone):
    with served(SKIRMISH) as serving:
        page = open_page(serving, "blue", on_phone)
        smoke, radio, bridge = (f"#choices [data-instance={name}]" for name in ("smoke", "radio", "bridge"))
        expect(page.locator("#budgets")).to_contain_text("10")
        expect(page.locator(f"{radio} .price")).to_contain_text("7 gold")
        expect(page.locator(bridge)).to_be_disabled()
        expect(page.locator(f"{bridge} .price")).to_contain_text("20 gold")
        click(page, smoke)
        assert not moves(serving)
        click(page, "#confirm")
        expect(page.locator(f"{radio} .price")).to_contain_text("5 gold")
        click(page, "#tabs [data-tab=log]")
        expect(page.locator(".hand .card")).to_contain_text("Hides one hex for a turn.")
        expect(page.locator(".hand .card")).to_be_in_viewport(ratio=1)
        sizes = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        assert sizes == list(page.viewport_size.values())


@on("phone")
def test_a_stack_fans_out_and_moves_in_three_clicks(open_page, on_phone):
    with served(SKIRMISH) as serving:
        page = open_page(serving, "blue", on_phone)
        click(page, counter("rifles"))
        expect(page.locator("#fan svg")).to_contain_text(["Rifles", "Sappers", "Mortars"])
        click(page, "#all", sector("0302"))
        assert sorted(moves(serving)) == [f"move({unit}, 0302)" for unit in ("mortars", "rifles", "sappers")]
        click(page, "#undo", counter("rifles"), "#all", "#fan [data-instance=sappers]", sector("0302"))
        assert sorted(moves(serving)) == ["move(mortars, 0302)", "move(rifles, 0302)"]


def test_twenty_units_are_set_up_in_twenty_clicks(open_page):
    with served(SKIRMISH, options={"landing": "true"}) as serving:
        page = open_page(serving, "blue")
        hexes = ["0402", "0403", "0404", "0405", "0406"] * 4
        middles = {name: point_on(page, sector(name)) for name in hexes[:5]}
        for name in hexes:
            click_at(page, *middles[name])
        assert moves(serving) == [f"deploy(marines_{n}, {name})" for n, name in enumerate(hexes, 1)]


@on("phone")
def test_a_picked_die_can_be_unpicked(open_page, on_phone):
    with served("brecourt_manor", seed=1) as serving:
        play(serving.host.session, "land(2)", "roll_dice")
        page = open_page(serving, "able", on_phone)
        red, white, blue = (f".die[data-instance=able_{colour}_1]" for colour in ("red", "white", "blue"))
        click(page, red)
        expect(page.locator(".die[data-mark~=chosen]")).to_have_count(1)
        page.wait_for_timeout(600)  # sooner, it would be the second half of a double tap
        click(page, red)
        expect(page.locator(".die[data-mark~=chosen]")).to_have_count(0)
        page.wait_for_timeout(600)
        click(page, red, white)
        page.wait_for_timeout(600)
        click(page, red)
        expect(page.locator(".die[data-mark~=chosen]")).to_have_count(1)
        page.wait_for_timeout(600)
        click(page, blue, "#confirm")
        expect(page.locator("#dice > div:has-text('locked') .die")).to_have_count(2)
        assert moves(serving)[-2:] == ["able_white_1", "able_blue_1"]


@on("phone")
def test_a_corner_is_chosen_on_the_map(open_page, on_phone):
    text = hex_field(5, 5).replace("hexes 5 by 5, flat", "squares 5 by 5")
    with served(
        written(text + "action shell(c in corners_around(rifles.at, 1)) in orders: pass\n")
    ) as serving:
        page = open_page(serving, "blue", on_phone)
        expect(page.locator(".spot")).to_have_count(4)
        square = page.locator(f"{sector('002002')} .cell").bounding_box()
        click_at(page, square["x"] + square["width"], square["y"] + square["height"])
        click(page, "#confirm")
        assert re.findall(r"\d+", moves(serving)[0]) == ["002002", "003003"]


@on("laptop")
def test_each_side_gives_and_changes_its_orders_in_its_own_time(open_page, on_phone):
    with served(written(COUNCIL)) as serving:
        serving.link("green").decide("done")
        blue, red = open_page(serving, "blue", on_phone), open_page(serving, "red", on_phone)
        click(red, counter("guards"), sector("mill"), "[data-action=done]", "#confirm")
        expect(red.locator("#prompt")).to_contain_text("Your orders are in")
        assert [page.locator(".arrow.order").count() for page in (red, blue)] == [1, 0]
        click(red, "#orders li button", counter("guards"), sector("camp"))
        click(blue, "[data-action=done]", "#confirm")
        click(red, "[data-action=done]", "#confirm")
        expect(blue.locator(counter("guards"))).to_have_attribute("data-at", "camp")
        expect(blue.locator("#recap")).to_contain_text("Guards")


def test_a_double_click_confirms_nothing_and_a_refused_click_says_why(open_page):
    with served("mill_bridge") as serving:
        play(serving.host.session, "move(tanks, copse)", "done", "done")
        page = open_page(serving, "blue")
        page.mouse.dblclick(*point_on(page, "[data-action=done]"), delay=300)
        settle(page)
        click(page, "#cancel", counter("tanks"), sector("ford"))
        expect(page.locator("#message")).to_contain_text("The water is too deep for armour.")
        assert len(moves(serving)) == 3


def test_it_works_by_keyboard(open_page):
    with served("mill_bridge") as serving:
        page = open_page(serving, "blue")

        def press(*keys):
            for key in keys:
                page.keyboard.press(key)
                settle(page)

        press("Escape", "Enter")
        assert marks(page, "chosen") == {"rifles"}
        press("Escape", "Tab", "Enter", "Tab", "Enter")
        assert moves(serving) == ["move(sappers, copse)"]
        press("u")
        expect(page.locator(counter("sappers"))).to_have_attribute("data-at", "camp")
        press("h")
        assert not moves(serving)
        press("Enter")
        assert len(moves(serving)) == 1


_SYSTEMS = [
    ("brecourt_manor", "greedy", True),
    ("empty_throne", "greedy", False),
]
_LONG = [(name, "busy", False) for name in ("cobra", "dust_skirmish", "market_garden", "warplan_dropshot")]
_LONG += [("pig", "greedy", True)]
_LONG += [(name, "busy", False) for name in ("five_crowns", "border_lords", "sealed_orders")]


@pytest.mark.parametrize(
    ("name", "bot", "on_phone"),
    [(name, bot, size) for name, bot, _ in _SYSTEMS + _LONG for size in (False, True)] if SOAK else _SYSTEMS,
)
def test_a_full_turn_is_played_by_clicking(open_page, name, bot, on_phone):
    """A bot sets up, and then says what to click."""
    with served(name, seed=1) as serving:
        session = serving.host.session
        for decision in advice(session, "greedy" if bot == "greedy" else "random"):
            if any(entry.kind == "turn" for entry in session.state.log):
                break
            session.decide(session.asked, decision)
        holder = ONE_SCREEN if len(session.people) > 1 else session.people[0]
        page, first = open_page(serving, holder, on_phone), session.state.turn
        direct_clicks = sum(carry_out(page, session, decision) for decision in advice(session, bot))
        assert direct_clicks >= (name != "pig")
        catch_up(page, serving.host, holder)
        expect(page.locator("#moment")).to_contain_text(f"urn {first + 1}")
        assert load_save(session.path).turn == first + 1
