"""The page on a phone, touched by Chromium's own touch input."""

import pytest
from playwright.sync_api import expect

SCREENS = [(390, 844), (360, 640), (844, 390)]
BOARDS = {"query": "model=tyrrell&seed=1", "showing": "Step 0"}


@pytest.fixture(scope="module")
def window(window):
    phone = window.browser.new_context(has_touch=True, is_mobile=True)
    phone.new_page()
    return phone


@pytest.fixture(scope="module")
def url(chromium, serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    return serve("noah_mesa", "dashboard", "--port", "0", "--no-open", cwd=folder)


def hold(tab, width, height):
    tab.set_viewport_size({"width": width, "height": height})
    tab.locator(".noah").evaluate("page => page.scrollTo(0, 0)")
    settle(tab)
    return tab


def settle(tab):
    for _ in range(3):
        tab.evaluate("new Promise(requestAnimationFrame)")


def scrolled(tab):
    return tab.locator(".noah").evaluate("page => page.scrollTop")


def middle_of(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slide(tab, part, *fingers):
    """Each finger goes from one offset to another, counted from the middle of the part."""
    (x, y), screen = middle_of(part), tab.context.new_cdp_session(tab.page)
    for step in [*range(9), 8, 8, 8, 8]:  # they rest at the end, or the page would fly on
        points = [
            {"x": x + x0 + (x1 - x0) * step / 8, "y": y + y0 + (y1 - y0) * step / 8}
            for (x0, y0), (x1, y1) in fingers
        ]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        settle(tab)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(tab)


UP = (0, 40), (0, -40)
SPREAD = ((-20, 0), (-80, 0)), ((20, 0), (80, 0))
TOGETHER_UP = ((-30, 40), (-30, -40)), ((30, 40), (30, -40))


@pytest.mark.parametrize("model", [{}, BOARDS], ids=["noah", "boards"])
def test_one_finger_scrolls_the_page_and_two_move_the_map(url, open_tab, model):
    tab = hold(open_tab(url, **model), 360, 640)
    canvas, whole = tab.locator(".noah-map canvas"), tab.picture()
    slide(tab, canvas, *SPREAD)
    near = tab.picture()
    slide(tab, canvas, *TOGETHER_UP)
    aside = tab.picture()
    assert len({whole, near, aside}) == 3
    assert scrolled(tab) == 0

    slide(tab, canvas, UP)
    assert scrolled(tab) > 40
    assert tab.picture() == aside
    expect(tab.get_by_role("region", name="Inspector")).to_have_count(0)
    tab.button("Whole map").tap()
    settle(tab)
    assert tab.picture() == whole

    chart = tab.locator(".noah-chart canvas").first
    chart.evaluate("chart => chart.scrollIntoView({block: 'center'})")
    before = scrolled(tab)
    slide(tab, chart, UP[::-1])
    assert scrolled(tab) < before - 40
    expect(tab.button("Play")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("view", ["watch", "compare"])
@pytest.mark.parametrize("model", [{}, BOARDS], ids=["noah", "boards"])
def test_play_and_the_map_stay_in_view_with_the_score_or_the_inspector(url, open_tab, model, view):
    tab = open_tab(url, f"&view={view}", **model)
    canvas, play = tab.locator(".noah-map canvas").first, tab.button("Play")
    score = tab.locator(".noah-score, .noah-numbers, .noah-boards-head").first
    inspector = tab.get_by_role("region", name="Inspector")
    for screen in SCREENS:
        hold(tab, *screen)
        for part in (play, score, canvas):
            expect(part).to_be_in_viewport(ratio=0.95)
        assert min(play.bounding_box()[side] for side in ("width", "height")) >= 40
        assert tab.locator(".noah").evaluate("page => page.scrollWidth") <= screen[0]
        if model:
            tab.get_by_label("Inspect by id").first.evaluate(
                "field => { field.value = 1; field.dispatchEvent(new Event('change')); }"
            )
        else:
            tab.touchscreen.tap(*middle_of(canvas))  # on the Ark
        for part in (inspector, play, canvas):
            expect(part).to_be_in_viewport(ratio=0.95)
        tab.button("Close the inspector").tap()
        expect(inspector).to_have_count(0)


def test_a_tap_steers_a_helper_and_a_swipe_or_a_pinch_does_not(url, open_tab):
    tab = hold(open_tab(url), 360, 640)
    canvas = tab.locator(".noah-map canvas")
    tab.button("Be a helper").tap()
    tab.shows("Play, and tap where you want to go.", exact=False)
    for part in (tab.button("Go home"), tab.button("Play"), canvas):
        expect(part).to_be_in_viewport(ratio=0.95)
    slide(tab, canvas, *SPREAD)
    slide(tab, canvas, ((100, -20), (100, 20)))
    tab.button("Step").tap()
    tab.shows("Turn 1")
    tab.shows("You are on the Ark")

    x, y = middle_of(canvas)
    tab.touchscreen.tap(x - 120, y)
    tab.button("Step").tap()
    tab.shows("Turn 2")
    expect(tab.get_by_role("region", name="Your helper")).to_contain_text("km to the east")


def test_a_slider_follows_a_finger_sideways_but_not_one_that_scrolls(url, open_tab):
    tab = hold(open_tab(url), 360, 640)
    tab.button("Set up").tap()
    slider, helpers = tab.get_by_role("slider", name="Helpers"), tab.field("Helpers")
    slide(tab, slider, ((80, 0), (80, -80)))
    assert tab.locator(".noah-controls").evaluate("controls => controls.scrollTop") > 40
    assert helpers.input_value() == "3"
    slide(tab, slider, ((-100, 0), (0, 0)))
    slid = int(helpers.input_value())
    x, y = middle_of(slider)
    tab.touchscreen.tap(x - 60, y)
    tab.wait_for_url(lambda url: "helpers=3&" not in url and f"helpers={slid}&" not in url)
    assert 3 < int(helpers.input_value()) < slid
