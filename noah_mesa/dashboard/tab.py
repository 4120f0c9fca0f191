"""The state of one browser tab. Nothing in it is shared with another."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import solara

from agents.checks import InputError, shown, unknown
from agents.strategy import StrategyError
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.dashboard.choose.choices import Choices, new_seed
from noah_mesa.dashboard.choose.link import read_link
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.choose.uploads import with_upload
from noah_mesa.dashboard.explore.explorer import Explorer, Findings
from noah_mesa.dashboard.launch import Launch
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.model.presets import PRESETS
from noah_mesa.model.rules import Rules

VIEWS = ("watch", "compare", "explore")
#: Problems that no control stands for: the game may not be that of the link, or of the run.
NOTICES = ("link", "run")


def _reactive(first: object) -> Any:
    value = solara.reactive(first)
    value.set(first)  # when `solara run` reloads edited code, it would get an earlier tab's
    return value


class Tab:
    def __init__(self, launch: Launch, query: str | None) -> None:
        self.menu = StrategyMenu(launch.own_strategies)
        self.view = _reactive(VIEWS[0])
        #: By the name of the control that each belongs beside.
        self.problems = _reactive({})
        self.remark = _reactive("")
        self.choices = _reactive(launch.first_choices())
        if query:
            self._follow_link(query)

        self.showings = {view: _reactive(None) for view in ("watch", "compare")}
        self.reloads = _reactive(0)
        self.players: dict[str, Player] = {}
        self.findings = _reactive(Findings())
        self.draft: dict[str, object] | None = None  # the explore form, as it was last sent
        self.explorer = Explorer(self.menu, self.findings.set)

    def show(self, view: str) -> None:
        """A game that goes out of view pauses. Each starts when it is first looked at."""
        for name, player in self.players.items():
            if name != view:
                player.pause()
        if view in self.showings and view not in self.players:
            publish = partial(self._publish, view)
            self.players[view] = Player(self.choices.value, self.menu, publish, view == "compare")
            self.players[view].start()
        if view in VIEWS:
            self.view.value = view

    def close(self) -> None:
        self.explorer.cancel()
        for player in self.players.values():
            player.close()

    def change(self, name: str, value: object) -> None:
        with self.reporting(name):
            self._choose(self.choices.value.changed(name, value, self.menu))

    def new_seed(self) -> None:
        self.change("seed", new_seed())

    def restore(self, group: str) -> None:
        """The standard rules, or the strategy's own settings."""
        choices = self.choices.value
        self.problems.value = {}
        if group == "settings":
            self._choose(replace(choices, settings={}))
            return
        world = replace(choices.scenario, rules=Rules(), ark=None, turns=None)
        self._choose(replace(choices, scenario=world))

    def load_preset(self, name: str) -> None:
        with self.reporting("preset"):
            if name not in PRESETS:  # any other text would be taken for the name of a file
                raise InputError("preset", unknown("a preset", name, PRESETS))
            self._choose(self.choices.value.with_preset(read_setup(name), self.menu))
            self.problems.value = {}
            self.remark.value = f"{name}: {PRESETS[name].about}."

    def upload(self, name: str, data: bytes = b"") -> None:
        with self.reporting("upload"):
            choices, remark = with_upload(self.choices.value, name, data, self.menu)
            self._choose(choices)
            self.problems.value, self.remark.value = {}, remark

    def watch_run(self, run: str) -> None:
        with self.reporting("experiment"):
            choices, doubt = self.explorer.choices_of(run, self.choices.value)
            self._choose(choices)
            if doubt:
                self._report("run", doubt)
            self.players["watch"].reset()
            self.show("watch")

    @contextmanager
    def reporting(self, control: str) -> Iterator[None]:
        """Bad input ends as a message beside its control, and changes nothing else."""
        try:
            yield
        except (InputError, StrategyError) as error:
            self._report(control, str(error))
        else:
            self.forget(control)

    def forget(self, control: str) -> None:
        self.problems.value = {
            name: p for name, p in self.problems.value.items() if name != control
        }

    def _report(self, control: str, problem: str) -> None:
        self.problems.value = self.problems.value | {control: problem}

    def _follow_link(self, query: str) -> None:
        try:
            choices, view, lacking = read_link(query, self.menu, self.choices.value)
            if view and view not in VIEWS:
                raise InputError("view", unknown("a view", view, VIEWS))
        except (InputError, StrategyError) as error:
            self._report("link", f"This is not the game of your link. {error}")
            return
        self.choices.value, self.view.value = choices, view or VIEWS[0]
        if lacking:
            playing = " against ".join(side.strategy for side in choices.sides(view == "compare"))
            self._report(
                "link",
                f"This dashboard lacks {' and '.join(map(shown, lacking))}, so your link's world "
                f"is played by {playing}. To add a strategy, run: noah dashboard --strategy FILE",
            )

    def _choose(self, choices: Choices) -> None:
        self.choices.value, self.remark.value = choices, ""
        for notice in NOTICES:
            self.forget(notice)
        for player in self.players.values():
            player.choose(choices)

    def _publish(self, view: str, showing: Showing) -> None:
        self.showings[view].value = showing
        self.reloads.value = self.menu.loads
