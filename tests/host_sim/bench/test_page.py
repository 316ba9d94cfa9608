"""The page: the cow, the tail, the settings and scenarios."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from yarl import URL

from gassy_sim.body.faults import FAULTS
from gassy_sim.body.parts import Parts
from gassy_sim.miswirings import MISWIRINGS
from support.browser import GASSY, in_each_browser, running_bench
from support.page import (
    button,
    centre,
    download,
    let_pass,
    lines,
    load,
    opened,
    pause,
    retype,
    start_again,
    step,
    tab,
    tick,
    wake,
)

pytestmark = pytest.mark.outside


@in_each_browser
def test_a_drag_lifts_the_tail_only_at_the_top(page):
    wake(page)
    (x, low), top = centre(page.locator("#tuft")), centre(page.locator("#tail-top"))
    page.mouse.move(x, low)
    page.mouse.down()
    page.mouse.move(x + 80, (low + top[1]) / 2, steps=3)
    let_pass(page, 1)
    assert centre(page.locator("#tuft"))[1] < low - 50
    expect(lines(page, "tail up")).to_have_count(1)
    page.mouse.move(*top, steps=3)
    expect(page.locator("#table use")).to_have_count(1)
    page.mouse.up()
    expect(page.locator("#held")).to_have_text("15")
    expect(page.locator("#stack use")).to_have_count(14)

    page.reload()
    expect(page.locator("#held")).to_have_text("15")
    expect(lines(page, "splat count=1")).to_have_count(1)


def test_the_settings_make_a_new_toy_that_can_be_stepped(page):
    button(page, "Pause").click()
    tab(page, "Settings")
    retype(page.locator("[name=rest_us]"), "1800")
    page.keyboard.press("Enter")
    expect(page.locator("#error")).to_contain_text("at least 300 apart")
    retype(page.locator("[name=rest_us]"), "1000")
    page.keyboard.press("Enter")
    expect(page.locator("#clock")).to_have_text("0.000 s")
    button(page, "Step 10 ms").click()
    expect(page.locator("#clock")).to_have_text("0.010 s")
    assert "rest_us: 1000" in page.request.post(str(URL(page.url).with_path("save/yaml"))).text()


def test_a_jam_is_cleared_by_hand(page):
    wake(page)
    tab(page, "Faults")
    expect(page.locator("#fault-list li")).to_have_count(len(FAULTS))
    page.locator("[name=wedged]").click()
    button(page, "Lift tail").click()
    expect(page.locator("#status")).to_contain_text("She is jammed")
    expect(button(page, "Pull out jam")).to_be_disabled()
    page.locator("#flap").click()
    page.locator("#jam").click()
    expect(page.locator("[name=wedged]")).not_to_be_checked()
    let_pass(page, 0.5)
    button(page, "Shut flap").click()
    expect(lines(page, "cleared")).to_have_count(1)
    let_pass(page, 2)
    button(page, "Lift tail").click()
    expect(page.locator("#table use")).to_have_count(1)


@in_each_browser
def test_the_self_test_and_a_refill_by_keyboard_alone(page):
    def reach(name, key="Tab"):
        for _ in range(20):
            page.keyboard.press(key)
            if page.evaluate("document.activeElement.id") == name:
                return
        pytest.fail(f"{key} does not reach {name}")

    def fill_with(count):
        reach("chamber-door")
        expect(page.get_by_text("or Space")).to_be_hidden()
        page.keyboard.press("Space")
        expect(button(page, "Fill with")).to_be_enabled()
        reach("fill-count")
        page.keyboard.type(f"{count}\n")
        expect(page.locator("#held")).to_have_text(str(count))
        reach("chamber-door", "Shift+Tab")
        page.keyboard.press("Space")
        expect(button(page, "Fill with")).to_be_disabled()

    page.reload()
    expect(page.locator("#status")).to_contain_text("asleep")
    fill_with(0)
    reach("tail", "Shift+Tab")
    expect(page.get_by_text("or Space")).to_be_visible()
    page.keyboard.down("Space")
    expect(page.locator("#checks .fail")).to_have_text("stock: fail")
    assert "gassy calibrate" in page.locator("#checks .fail").get_attribute("title")
    expect(page.locator("#hold-progress")).to_have_attribute("value", "1")
    page.keyboard.up("Space")
    expect(lines(page, "verdict result=fail part=stock")).to_have_count(1)
    page.wait_for_function("() => ledLit")
    fill_with(5)
    expect(page.locator("#stack use")).to_have_count(4)


@in_each_browser
def test_a_recording_replays_in_the_terminal_and_on_the_page(page, downloads, tmp_path):
    wake(page)
    button(page, "Lift tail").click()
    expect(lines(page, "splat count=1")).to_have_count(1)
    moment = lines(page, "splat count=1").locator("span").first.inner_text()
    tab(page, "Scenarios")
    page.get_by_label("The scenario's title").fill("Her first poo: #1 & more")
    for name, file in (("Save scenario", "saved.yaml"), ("Save VCD", "saved.vcd")):
        (tmp_path / file).write_text(download(page, name, downloads))
    assert "servo_ma" in (tmp_path / "saved.vcd").read_text()
    done = subprocess.run([*GASSY, "run", tmp_path / "saved.yaml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert re.search(rf"{moment} +log +splat count=1", done.stdout)

    page.select_option("#speed", "50")
    page.set_input_files("#file", tmp_path / "saved.yaml")
    expect(page.locator("#verdict")).to_have_text("Passed: Her first poo: #1 & more")
    expect(lines(page, "splat count=1")).to_contain_text(moment)


def test_a_plain_click_on_the_tail_gives_a_hint(page):
    page.mouse.click(*centre(page.locator("#tuft")))
    expect(page.get_by_text("all the way up to the ring")).to_be_visible()
    button(page, "Hold to test").click()
    expect(page.get_by_text("all the way up to the ring")).to_be_hidden()


def test_space_while_paused_is_a_lift(page):
    wake(page)
    pause(page)
    page.keyboard.press("Space")
    expect(page.locator("#status")).to_contain_text("The lift counts once her time moves")
    step(page, 50)
    expect(lines(page, "log lift")).to_have_count(1)
    expect(page.locator("#cow.lifted")).to_have_count(0)


def test_a_second_tab_that_reloads_leaves_the_first_s_hold(page, browser, url):
    with opened(browser, url) as second:
        page.bring_to_front()
        page.locator("#tail").focus()
        page.keyboard.down("Space")
        expect(second.locator("#cow.lifted")).to_have_count(1)
        second.reload()
        expect(lines(second, "selftest")).to_have_count(1)
        let_pass(second, 1)
        expect(lines(second, "tail down")).to_have_count(0)
        page.keyboard.up("Space")
        expect(lines(second, "tail down")).to_have_count(1)


def test_a_bad_amount_is_explained(page):
    tab(page, "Faults")
    for amount in ("", "-5", "101", "1e9"):
        retype(page.get_by_label("wedged, "), amount)
        page.locator("[name=wedged]").click()
        expect(page.locator("#error")).to_contain_text("must be a number from 0 to 100 %.")
        button(page, "OK").click()
    tick(page, "wedged", "5e1")
    expect(lines(page, "fault wedged 50%")).to_have_count(1)


def test_nothing_hides_the_setting_that_has_the_focus(page):
    on_top = """() => {
      const { x, y, width, height } = document.activeElement.getBoundingClientRect();
      const at = (part) => document.elementFromPoint(x + width / 2, y + height * part);
      return [0.1, 0.9].every((part) => at(part) === document.activeElement);
    }"""
    tab(page, "Settings")
    page.locator("[name=poo_chance]").focus()
    while page.evaluate("document.activeElement.id") != "seed":
        page.keyboard.press("Tab")
        assert page.evaluate(on_top), page.evaluate("document.activeElement.name")


def test_her_parts_can_be_chosen(page):
    tab(page, "Settings")
    own = [name for name, field in Parts.model_fields.items() if field.default is not None]
    expect(page.locator("[name^='parts.']")).to_have_count(len(own))
    page.get_by_text("Wear, currents").click()
    retype(page.locator("[name='parts.cells_used']"), "0.6")
    button(page, "Start again with these").click()
    expect(page.locator("#error-text")).to_contain_text("cells_used: only cells: alkaline")
    page.select_option("[name='parts.cells']", "alkaline")
    page.select_option("[name='parts.servo']", "digital")
    button(page, "Start again with these").click()
    expect(page.locator("#volts")).to_have_text(re.compile(r"4\.\d V"))
    assert "servo: digital" in page.request.post(str(URL(page.url).with_path("save/yaml"))).text()
    tab(page, "Faults")
    button(page, "New cells").click()
    expect(page.locator("#volts")).to_have_text(re.compile(r"6\.\d V"))


def test_the_controls_for_her_power_and_her_program(page):
    wake(page)
    tab(page, "Faults")
    page.get_by_text("USB plugged in").click()
    button(page, "Ctrl-C").click()
    expect(page.locator("#status")).to_contain_text("untick “USB plugged in”")
    page.locator("#battery").fill("0")
    expect(page.locator("#status")).to_contain_text("Her cells are flat")


def test_a_miswiring_can_be_chosen_and_put_right(page):
    tab(page, "Settings")
    page.get_by_text("Miswirings", exact=True).click()
    expect(page.locator("[name=miswirings]")).to_have_count(len(MISWIRINGS))
    page.get_by_label("busy_inverted").check()
    button(page, "Start again with these").click()
    expect(page.locator("#error-text")).to_contain_text("cannot have the mistake busy_inverted")
    page.get_by_label("busy_inverted").uncheck()
    page.get_by_label("doors_swapped").check()
    button(page, "Start again with these").click()
    expect(page.locator("#status")).to_contain_text("miswired: each door is on the other's pin")
    wake(page)
    button(page, "Open flap").click()
    expect(lines(page, "open part=chamber")).to_have_count(1)
    tab(page, "Scenarios")
    button(page, "Save scenario").click()
    expect(page.locator("#error-text")).to_contain_text("cannot describe a miswired toy")
    tab(page, "Settings")
    button(page, "Build her properly").click()
    expect(page.locator("#status")).to_contain_text("asleep")


def test_a_watched_scenario_shows_its_step_and_stop_lowers_the_tail(page):
    tab(page, "Scenarios")
    load(page, "steps:\n- note: Up it goes\n- tail: up\n- wait: 1h\n- tail: down")
    expect(page.locator("#step-now")).to_have_text("Step 3 of 4. Line 4: wait 1h")
    expect(page.locator("#step-now")).to_be_in_viewport(ratio=1)
    expect(page.locator("#note")).to_have_text("Up it goes")
    expect(page.locator("#steps-done")).to_have_attribute("value", "3")
    expect(page.locator("#cow.lifted")).to_have_count(1)
    button(page, "Stop").click()
    expect(page.locator("#cow.lifted")).to_have_count(0)
    expect(page.locator("#progress")).to_be_hidden()


def test_a_failure_is_shown_whole_until_a_faulty_file_takes_it_down(page):
    tab(page, "Scenarios")
    page.select_option("#speed", "50")
    load(page, "steps: [lift, wait 2s, expect: log jam]")
    expect(page.locator("#verdict")).to_have_text("Failed: mine")
    expect(page.locator("#problem")).to_be_in_viewport(ratio=1)
    load(page, "steps: [lfit]")
    expect(page.locator("#error-text")).to_contain_text("'lfit' is not a step")
    expect(page.locator("#verdict")).to_have_text("")


@in_each_browser
def test_a_phone_fits(browser, url):
    with opened(browser, url, viewport={"width": 340, "height": 680}) as page:
        for name in ("Game", "Faults", "Settings", "Scenarios"):
            tab(page, name)
            assert page.evaluate("document.documentElement.scrollWidth") <= 340
            assert page.evaluate(f"{name.lower()}.scrollWidth <= side.clientWidth")


def test_a_finger_lifts_the_tail(browser, url):
    phone = {"viewport": {"width": 340, "height": 680}, "has_touch": True, "is_mobile": True}
    with opened(browser, url, **phone) as page:
        start_again(page)
        screen = page.context.new_cdp_session(page)
        for kind, part in (("touchStart", "#tuft"), ("touchMove", "#tail-top")):
            x, y = centre(page.locator(part))
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        expect(lines(page, "selftest")).to_have_count(1)


def test_a_stopped_server_is_announced_and_found_again(browser, tmp_path):
    with ExitStack() as server:
        url = server.enter_context(running_bench(tmp_path))
        with opened(browser, url) as page:
            server.close()
            expect(page.get_by_text("The bench has stopped")).to_be_visible()
            server.enter_context(running_bench(tmp_path, URL(url).port))
            expect(page.get_by_text("The bench has stopped")).to_be_hidden()
            button(page, "Lift tail").click()
            expect(page.locator("#status")).to_contain_text("awake")
