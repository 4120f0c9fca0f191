"""The state of one browser tab. Nothing in it is shared with another."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from agents.checks import InputError, shown, unknown
from agents.strategy import StrategyError
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.dashboard.choose.choices import Choices, new_seed
from noah_mesa.dashboard.choose.controls import side_effects
from noah_mesa.dashboard.choose.link import query_of, read_link
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.choose.uploads import with_upload
from noah_mesa.dashboard.explore.explorer import Explorer
from noah_mesa.dashboard.launch import Launch
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.state import detached, reactive
from noah_mesa.model.presets import PRESETS

VIEWS = ("watch", "compare", "explore")
#: Problems that no control stands for: the game may not be that of the link, or of the run.
NOTICES = ("link", "run", "watching", "settings")
_WATCHING = (
    "Set up now shows this run. Your own values return when you leave Watch or dismiss this."
)


class Tab:
    def __init__(self, launch: Launch, query: str | None) -> None:
        self.menu = StrategyMenu(launch.own_strategies, launch.loaded)
        self.view = reactive(VIEWS[0])
        #: By the name of the control that each belongs beside.
        self.problems = reactive({})
        self.remark = reactive("")
        self.choices = reactive(launch.first_choices())
        #: How many changes the page has sent. Until it sees that, a field keeps what was typed.
        self.changes = reactive(0)
        self._refused: dict[str, object] = {}  # the values that still stand in their fields
        self._before_run: Choices | None = None  # Set up, while a run of Explore is watched
        self._link = query or ""
        if query:
            self._follow_link(query)

        self.showings = {view: reactive(None) for view in ("watch", "compare")}
        self.reloads = reactive(0)
        self.players: dict[str, Player] = {}
        self.draft: dict[str, object] | None = None  # the explore form, as it stands
        self.explorer = Explorer(self.menu)

    @property
    def shown(self) -> Choices:
        """Those of the game on the screen, or in Explore those of Set up."""
        showing = self.showings[self.view.value].value if self.view.value in self.showings else None
        choices: Choices = showing.choices if showing else self.choices.value
        return choices

    @property
    def address(self) -> str:
        """The query in the address bar. That of a faulty link stays, to be mended there."""
        if "link" in self.problems.value:
            return self._link
        return query_of(self.shown, None if self.view.value == VIEWS[0] else self.view.value)

    def show(self, view: str) -> None:
        """A game that goes out of view pauses. Each starts when it is first looked at."""
        if view != "watch":
            self.forget("watching")
        for name, player in self.players.items():
            if name != view:
                player.pause()
        if view in self.showings and view not in self.players:
            publish = partial(self._publish, view)
            with detached():
                self.players[view] = Player(
                    self.choices.value, self.menu, publish, view == "compare"
                )
            self.players[view].start()
        if view in VIEWS:
            self.view.value = view

    def rest(self) -> None:
        """While no page shows it."""
        for player in self.players.values():
            player.rest()

    def close(self) -> None:
        self.explorer.close()
        for player in self.players.values():
            player.close()

    def change(self, name: str, value: object, number: int = 0) -> None:
        """A value that was refused is tried again, since this change may have made room for it."""
        self._refused.pop(name, None)
        remarks = []
        for control, wanted in ({name: value} | self._refused).items():
            self._refused[control] = wanted
            with self.reporting(control):
                self._choose((before := self.choices.value).changed(control, wanted, self.menu))
                del self._refused[control]
                remarks.append(side_effects(before, self.choices.value, control))
        if remarks:
            self.remark.value = " ".join(filter(None, remarks))
        self.changes.value = max(self.changes.value, int(number))

    def new_seed(self) -> None:
        self.change("seed", new_seed())

    def restore(self, group: str) -> None:
        """The standard rules, or a strategy's own settings."""
        before = self.choices.value
        with self.reporting("restore"):
            self._choose(before.restored(group))
            self._start_afresh(side_effects(before, self.choices.value, group))

    def load_preset(self, name: str) -> None:
        with self.reporting("preset"):
            if name not in PRESETS:  # any other text would be taken for the name of a file
                raise InputError("preset", unknown("a preset", name, PRESETS))
            self._choose(self.choices.value.with_preset(read_setup(name), self.menu))
            self._start_afresh(f"{name}: {PRESETS[name].about}.")

    def upload(self, name: str, data: bytes = b"") -> None:
        with self.reporting("upload"):
            choices, remark = with_upload(self.choices.value, name, data, self.menu)
            self._choose(choices)
            self._start_afresh(remark)

    def watch_run(self, run: str) -> None:
        with self.reporting("experiment"):
            choices, doubt = self.explorer.choices_of(run, self.choices.value)
            own = self._before_run or self.choices.value
            self._choose(choices)
            self._start_afresh("")
            self._before_run = own
            self._report("watching", _WATCHING)
            if doubt:
                self._report("run", doubt)
            if "watch" in self.players:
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
        if control == "watching" and self._before_run:
            own, self._before_run = self._before_run, None
            self._choose(own)
            self._start_afresh("")
        self.problems.value = {
            name: p for name, p in self.problems.value.items() if name != control
        }

    def _report(self, control: str, problem: str) -> None:
        self.problems.value = self.problems.value | {control: problem}

    def _start_afresh(self, remark: str) -> None:
        """Every field shows the choices again, and not a value that was refused."""
        self._refused, self.remark.value = {}, remark
        self.problems.value = {n: p for n, p in self.problems.value.items() if n in NOTICES}

    def _follow_link(self, query: str) -> None:
        choices, view, lacking, faults = read_link(query, self.menu, self.choices.value)
        if view and view not in VIEWS:
            faults.append(f"view: {unknown('a view', view, VIEWS)}")
        self.choices.value, self.view.value = choices, view if view in VIEWS else VIEWS[0]
        words = [f"A part of your link was left out. {fault}." for fault in faults]
        if lacking:
            playing = " against ".join(side.strategy for side in choices.sides(view == "compare"))
            words.append(
                f"This dashboard lacks {' and '.join(map(shown, lacking))}, so your link's world "
                f"is played by {playing}. To add a strategy, run: noah dashboard --strategy FILE"
            )
        if words:
            self._report("link", " ".join(words))

    def _choose(self, choices: Choices) -> None:
        self.choices.value, self.remark.value = choices, ""
        for notice in NOTICES:
            if notice != "watching":
                self.forget(notice)
        for player in self.players.values():
            player.choose(choices)

    def _publish(self, view: str, showing: Showing) -> None:
        self.showings[view].value = showing
        if self.reloads.value != self.menu.loads:
            self.reloads.value = self.menu.loads
            choices, gone = self.choices.value.without_unknown_settings(self.menu)
            if gone:
                self._choose(choices)
                self._report("settings", f"Left out, since no strategy here has it: {gone}.")
