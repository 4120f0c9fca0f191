"""An experiment goes on while its browser reloads, and ends when that has gone."""

from types import SimpleNamespace

from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.tabs import Tabs


def test_an_earlier_reload_does_not_cancel_an_experiment_during_a_later_one(monkeypatch):
    page, timers, cancelled = SimpleNamespace(session_id="browser", page_status={}), [], []

    def timer(_, call, arguments):
        return SimpleNamespace(start=lambda: timers.append(lambda: call(*arguments)))

    monkeypatch.setattr("noah_mesa.dashboard.tabs.connection", lambda: page)
    monkeypatch.setattr("noah_mesa.dashboard.tabs.threading.Timer", timer)
    tabs, kit = Tabs(), launch_of(read_setup(None, spec_of("noah")))
    opened = []
    for seed in (1, 2):
        opened.append(tab := tabs.open("noah", kit, f"seed={seed}"))
        monkeypatch.setattr(tab.explorer, "cancel", lambda: cancelled.append(True))
        tabs.leave(tab, page)
    earlier, later = timers
    earlier()
    assert not cancelled
    later()
    assert cancelled
    for tab in opened:
        tab.close()
