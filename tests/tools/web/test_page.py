"""What the page shows, and how it follows the server, in real Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scnlang import load_save
from scnlang.project import bundled
from scnlang.web.links import ONE_SCREEN
from support.browsing import catch_up, click, counter, on, point_on, sector, settle
from support.playing import AMBUSH, MARKED_UP, MARKUP, hex_field, play, served, written

pytestmark = pytest.mark.usefixtures("in_scratch")

SKIRMISH = str(Path(__file__).with_name("skirmish.scn"))


def box_of(page, name):
    return page.locator(f"{sector(name)} .cell").bounding_box()


def meet(a, b):
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height"))
    )


@on("phone")
def test_the_opponents_turn_can_be_stepped_through_with_its_losses(open_page, on_phone):
    with served(SKIRMISH) as serving:
        play(
            serving.host.session,
            "done",
            "move(pickets, 0602)",
            "air_strike(0505)",
            "move(guards, 0604)",
            "done",
        )
        page = open_page(serving, "blue", on_phone)
        expect(page.locator("#recap")).to_contain_text("Lancers")
        expect(page.locator(".loss")).to_have_attribute("data-on", "0505")
        expect(page.locator(".arrow")).to_have_count(2)
        click(page, "#recap-on")
        expect(page.locator("#recap")).to_contain_text("Pickets")
        expect(page.locator(counter("guards"))).to_have_attribute("data-at", "0504")
        assert [page.locator(one).count() for one in (".arrow", ".loss", counter("lancers"))] == [1, 0, 1]
        click(page, "#recap-on")
        assert [page.locator(one).count() for one in (".arrow", ".loss", counter("lancers"))] == [0, 1, 0]
        expect(page.locator(".loss")).to_be_in_viewport()
        click(page, "#now", "#tabs [data-tab=forces]")
        expect(page.locator(".force .lost td:first-child")).to_have_text(["Lancers"])
        expect(page.locator(".force .to_come tr")).to_have_count(20)
        click(page, "#tabs [data-tab=log]")
        assert page.locator("#log").bounding_box()["height"] > 9 * 19
        expect(page.locator("#log li").last).to_be_in_viewport()


@on("laptop")
def test_the_map_drops_what_is_spent_and_the_recap_hides_none_of_it(open_page, on_phone):
    rules = """\
attribute mined:
  on walk(_, here) once: say "A mine goes off."
extend sector:
  var wreck: bool = false
sectors:
  | sector | attributes |
  |--------|------------|
  | ford   | mined      |
event walk(u: unit, s: sector)
action storm(h in {ford}) in orders:
  h.wreck = true
  emit walk(rifles, h)
"""
    with served(written(hex_field(5, 5) + rules)) as serving:
        page = open_page(serving, "blue", on_phone)
        expect(page.locator("#map")).to_contain_text("Mined")
        click(page, sector("ford"), "#confirm")
        painted_over = page.locator("#map .position").first
        expect(painted_over).to_contain_text("FordWreck")
        expect(painted_over).not_to_contain_text("Mined")
        expect(page.locator("#recap")).to_contain_text("A mine goes off.")
        assert on_phone or not meet(*(page.locator(one).bounding_box() for one in ("#recap", "#map")))


def test_nothing_changes_the_game_while_it_is_replayed(open_page):
    with served(SKIRMISH) as serving:
        play(serving.host.session, "move(tanks, 0305)", "move(scouts, 0502)")
        page, revision = open_page(serving, "blue"), serving.host.session.revision
        click(page, "#hint")
        expect(page.locator("#confirm")).to_be_visible()
        page.locator("#replay").fill("0")
        expect(page.locator(counter("tanks"))).to_have_attribute("data-at", "0304")
        expect(page.locator("#confirm")).to_have_count(0)
        expect(page.locator("#undo")).to_be_disabled()
        for key in ("u", "h", "Enter"):
            page.keyboard.press(key)
            settle(page)
        click(page, counter("lancers"), sector("0506"), counter("pickets"))
        assert (serving.host.session.revision, page.locator("#confirm").count()) == (revision, 0)
        click(page, "#now")
        expect(page.locator(counter("tanks"))).to_have_attribute("data-at", "0305")


def test_the_view_keeps_its_zoom_and_a_tip_covers_no_neighbour(open_page):
    with served(SKIRMISH) as serving:
        page = open_page(serving, ONE_SCREEN)
        before = box_of(page, "0304")
        x, y = point_on(page, counter("tanks"))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - 30, y - 20, steps=2)
        page.mouse.up()
        after = box_of(page, "0304")
        assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((-30, -20), abs=1)
        expect(page.locator(".counter[data-mark~=chosen]")).to_have_count(0)
        click(page, "#zoom-in")
        assert (width := box_of(page, "0304")["width"]) == pytest.approx(1.4 * before["width"], rel=0.02)
        click(page, "[data-action=done]", "#confirm", counter("guards"), sector("0604"))
        assert box_of(page, "0304")["width"] == pytest.approx(width, rel=0.01)

        click(page, "#zoom-fit")
        for name, beside in [("0215", "0315"), ("2315", "2215"), ("1215", "1115"), ("1315", "1415")]:
            page.mouse.move(*point_on(page, sector(name)))
            expect(page.locator("#tip")).to_contain_text(name)
            assert not any(
                meet(page.locator("#tip").bounding_box(), box_of(page, one)) for one in (name, beside)
            )


def test_a_pinch_zooms_about_the_fingers_and_selects_nothing(open_page):
    with served(SKIRMISH) as serving:
        page = open_page(serving, "blue", on_phone=True)
        (x, y), before = point_on(page, counter("tanks")), box_of(page, "0304")
        screen = page.context.new_cdp_session(page)

        def touch(kind, *offsets):
            points = [{"x": x + east, "y": y, "id": n} for n, east in enumerate(offsets)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch("touchStart", -20, 20)
        for reach in (30, 35, 40):
            touch("touchMove", -reach, reach)
        touch("touchEnd")
        settle(page)
        assert (width := box_of(page, "0304")["width"]) == pytest.approx(2 * before["width"], rel=0.03)
        assert point_on(page, counter("tanks")) == pytest.approx([x, y], abs=3)
        assert (
            page.evaluate("visualViewport.scale"),
            page.locator(".counter[data-mark~=chosen]").count(),
        ) == (1, 0)
        for target in (counter("tanks"), counter("rifles"), ".instead"):
            page.wait_for_timeout(600)  # sooner, it could be the second half of a double tap
            click(page, target)
        assert serving.host.session.state.moves[0].text == "move(tanks, 0303)"
        assert box_of(page, "0304")["width"] == pytest.approx(width, rel=0.01)


def test_the_page_goes_on_after_a_restart_and_promises_that_only_while_the_game_does(open_page):
    game = written(hex_field(5, 5))
    with served(game) as serving:
        page = open_page(serving, "blue")
        click(page, counter("rifles"), sector("002003"))
    click(page, "#undo")
    expect(page.locator("#offline")).to_contain_text("goes on")
    with served(game) as serving:
        expect(page.locator("#offline")).to_be_hidden()
        assert "server" not in page.inner_text("body")
        expect(page.locator(counter("rifles"))).to_have_attribute("data-at", "002003")
        with serving.host.lock:
            play(serving.host.session, *["done"] * 4)
        catch_up(page, serving.host, "blue")
        with page.expect_download() as download:
            click(page, "#save")
        assert load_save(download.value.path()).outcome.result == "draw"
    expect(page.locator("#offline")).to_contain_text("This game is over")
    expect(page.locator("#offline")).not_to_contain_text("goes on")


def test_one_screen_is_covered_between_sides_and_a_save_is_never_empty(open_page):
    with served(written(AMBUSH)) as serving:
        page = open_page(serving, ONE_SCREEN)
        click(page, "#lift", sector("ravine"), '#choices [data-instance="7319"]', "#confirm")
        expect(page.locator("#curtain")).to_contain_text("Hand the screen to Blue.")
        assert "7319" not in page.content()
        expect(page.locator(counter("mine"))).to_have_count(0)
        click(page, "#lift", sector("road"))
        if page.locator("#confirm").count():
            click(page, "#confirm")
        with page.expect_download() as download:
            click(page, "#save")
        story = Path(download.value.path()).read_text("utf-8")
        assert (download.value.suggested_filename, "Road" in story, "Ravine" in story) == (
            "game.txt",
            True,
            False,
        )
        expect(page.locator("#message")).to_contain_text("story")


def test_live_preview_shows_errors_and_then_the_new_map(open_page):
    text = bundled()["mill_bridge"].read_text("utf-8")
    with served(written(text)) as serving:
        page = open_page(serving, "blue")
        click(page, counter("tanks"), sector("lane"))
        written(text + "nonsense\n")
        expect(page.locator("#problem")).to_contain_text("nonsense")
        written(text.replace("village", "hamlet"))
        expect(page.locator(sector("hamlet"))).to_be_visible()
        expect(page.locator("#problem")).to_be_hidden()
        expect(page.locator(counter("tanks"))).to_have_attribute("data-at", "lane")
        assert "hamlet" in json.dumps(json.loads(Path("game.save.json").read_bytes())["files"])


def test_the_notice_of_lost_moves_stays_until_it_is_dismissed_and_mending_brings_them_back(open_page):
    text = hex_field(5, 5)
    with served(written(text)) as serving:
        page = open_page(serving, "blue")
        expect(page.locator("#dismiss")).to_be_hidden()
        serving.link("blue").decide("move", "rifles", "002003")
        written(text.replace("rifles", "lancers"))
        expect(page.locator("#notice")).to_contain_text("move 1")
        page.reload()
        page.locator("#dismiss").click()
        expect(page.locator("#bulletin")).to_be_hidden()
        written(text)
        expect(page.locator("#notice")).to_have_text("The edit brings back 1 move.")
        expect(page.locator("#step")).to_have_text("1 of 1")


def test_markup_shows_as_typed(open_page):
    with served(written(MARKED_UP)) as serving:
        page = open_page(serving, "blue")
        assert (page.title(), page.text_content("h1")) == (f"▶ Your turn · {MARKUP}", MARKUP)
        expect(page.locator("#choices")).to_contain_text(f"Walk {MARKUP}")
        expect(page.locator(counter("scout"))).to_contain_text("<b>&")
        page.mouse.move(*point_on(page, sector("hill")))
        expect(page.locator("#tip")).to_contain_text(f"Rule {MARKUP}")
        click(page, sector("hill"))
        expect(page.locator("#log")).to_contain_text(f"Said {MARKUP}")
        with page.expect_popup() as sheet:
            click(page, "#rules")
        assert sheet.value.text_content("h1") == sheet.value.title() == MARKUP
        sheet.value.close()
