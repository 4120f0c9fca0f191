import pytest

#: What ECharts was given for each kind of series, in the first chart that has dots.
DRAWN = """async () => {
    const address = `${solara.cdn}/echarts@5.4.0/dist/echarts.min.js`;
    const echarts = await new Promise(done => requirejs([address], done));
    const chart = document.querySelector('[aria-label$="with observed data"]');
    const { series } = echarts.getInstanceByDom(chart).getOption();
    return series.map(one => [one.type, one.name, one.data]);
}"""
DROP = """(chart, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "<b>seen.csv"));
    chart.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    return serve(
        "noah_mesa", "dashboard", "--port=0", "--no-open", cwd=tmp_path_factory.mktemp("a")
    )


def drawn(tab, kind):
    return [(name, data) for one, name, data in tab.evaluate(DRAWN) if one == kind]


def test_dropped_data_stay_on_the_chart_as_the_sliders_move(url, open_tab):
    tab = open_tab(url, query="model=organisms&seed=1&rounds=30", showing="Step 0")
    chart = tab.locator(".noah-chart").first
    chart.evaluate(DROP, "step;food;note\n5;1,5;dry\n10;;\n40;7;\n")
    tab.shows("The dots are <b>seen.csv.")
    tab.type("food_appears", "0.05")
    tab.click("Run to end")
    tab.shows("Step 30")
    assert [data for _, data in drawn(tab, "scatter")] == [[[5, 1.5], [40, 7]]]
    [(label, curve)] = drawn(tab, "line")
    assert (label, curve[-1][1]) == ("units of food", tab.table("steps")["food"].iloc[-1])

    chart.evaluate(DROP, "step,fod\n1,2\n2,3\n")
    tab.shows("Did you mean 'food'?", exact=False)
    tab.click("Dismiss")
    tab.click("Reset")
    tab.shows("Step 0")
    assert len(drawn(tab, "scatter")) == 1
    tab.click("Remove")
    tab.locator('[aria-label$="with observed data"]').wait_for(state="detached")


def test_any_reporter_of_noahs_game_gets_a_curve_for_its_data(url, open_tab, small_game):
    tab = open_tab(url)
    tab.upload("Show observed data", "seen.csv", b"turn,animals_free\n50,30\nfinal,25\n")
    tab.shows("The dots are seen.csv.")
    tab.click("Run to end")
    tab.shows("Turn 120")
    assert [sorted(data) for _, data in drawn(tab, "scatter")] == [[[50, 30], [120, 25]]]
    [(_, curve)] = drawn(tab, "line")
    assert [free for _, free in curve] == list(small_game().tables["turns"]["animals_free"])
