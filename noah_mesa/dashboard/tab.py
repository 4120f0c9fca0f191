"""The state of one browser tab. Only its Explore is shared, with the browser's other tabs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from noah_mesa.core.changes import CHANGE_LIST, Change
from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.parameters import checked_seed
from noah_mesa.core.spec import spelled
from noah_mesa.dashboard.address import VIEWS, address_of, opened, own_query
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.uploads import scenario_in
from noah_mesa.dashboard.curve.live import LiveCurve
from noah_mesa.dashboard.effect.effect import Effect
from noah_mesa.dashboard.explore.explorer import Explorer, values_of_row
from noah_mesa.dashboard.explore.form import asked
from noah_mesa.dashboard.hosting.free_text import (
    Allowed,
    require_allowed,
)
from noah_mesa.dashboard.kit import Changed, Kit
from noah_mesa.dashboard.observed import Observed
from noah_mesa.dashboard.play.hand import Answer
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.state import detached, reactive

#: Problems that no control stands for: the game may not be that of the link, or of the run.
NOTICES = ("link", "text", "edits", "run", "watching", "settings")
_MOST_ADDRESSES = 100
_WATCHING = (
    "Set up now shows this run. Your own values return when you leave Watch or dismiss this."
)


class Tab:
    def __init__(
        self,
        kit: Kit,
        query: str | None,
        model: str = "",
        explorer: Explorer | None = None,
        allowed: Allowed = None,
    ) -> None:
        """`model` is the name by which its links choose the kit."""
        self.kit, self.model, self._allowed = kit, model, allowed
        self.view = reactive(VIEWS[0])
        #: By the name of the control that each belongs beside.
        self.problems = reactive({})
        self.remark = reactive("")
        self.choices = reactive(kit.first_choices())
        #: How many changes the page has sent. Until it sees that, a field keeps what was typed.
        self.changes = reactive(0)
        #: The values that still stand in their fields, by their controls.
        self.refused = reactive({})
        self._before_run: Choices | None = None  # Set up, while a run of Explore is watched
        self._link = own_query(query or "")
        self._offered: dict[str, str] = {}  # the link's free text, until it is accepted
        self._addresses = [self._link]  # the last that the browser is known to have, and any newer
        if self._link:
            link = opened(kit, self._link, model, allowed)
            self.choices.value, self.view.value, self._offered, self.problems.value = link

        self.showings = {view: reactive(None) for view in ("watch", "compare")}
        #: For Set up, which must not be drawn anew with each frame: `live` and `answer` of the run.
        self.mid_run = reactive((None, Answer()))
        self.observed = reactive(Observed())
        self.reloads = reactive(0)
        self.players: dict[str, Player] = {}
        self.draft: dict[str, object] | None = None  # the explore form, as it stands
        self.explorer = explorer or Explorer(kit)
        self.forget_experiment_problem()
        self.curve = LiveCurve(kit, self.choices.value, self.explorer.memory)
        self.effect = Effect(kit, self.curve.give_way)

    @property
    def shown(self) -> Choices:
        """Those of the game on the screen, or in Explore those of Set up."""
        choices: Choices = self.showing.choices if self.showing else self.choices.value
        return choices

    @property
    def showing(self) -> Showing | None:
        view = self.view.value
        found: Showing | None = self.showings[view].value if view in self.showings else None
        return found

    @property
    def address(self) -> str:
        """The query in the address bar. That of a faulty link stays, to be mended there."""
        if self.problems.value.keys() & {"link", "text", "edits"}:
            return self._link
        return address_of(self.kit, self.shown, self.model, self.view.value)

    def next_address(self) -> str:
        """For the page to show. It answers with `addressed`."""
        self._addresses = [*self._addresses[-_MOST_ADDRESSES:], address := self.address]
        return address

    def addressed(self, address: str) -> None:
        if address in (addresses := self._addresses):
            self._addresses = addresses[addresses.index(address) :]

    def is_at(self, query: str) -> bool:
        """A reload may come before the browser has heard of the newest address."""
        return own_query(query) in map(own_query, [*self._addresses, self.address])

    @property
    def player(self) -> Player:
        """Of the view that is shown. Its last frame may still be drawn as Explore opens."""
        return self.players.get(self.view.value) or next(iter(self.players.values()))

    def show(self, view: str) -> None:
        """A game that goes out of view pauses. Each starts when it is first looked at."""
        if view != "watch":
            self.forget("watching")
        if self.view.value == "explore":
            self.forget_experiment_problem()
        for name, player in self.players.items():
            if name != view:
                player.pause()
        if view in self.showings and view not in self.players:
            publish = partial(self._publish, view)
            with detached():
                self.players[view] = Player(
                    self.choices.value, self.kit, publish, view == "compare"
                )
            self.players[view].observe([*self.observed.value.series])
            self.players[view].start()
        if view == "explore":
            self.explorer.restore()
        if view in VIEWS:
            self.view.value = view
        self._show_mid_run()
        self.curve.show(self.view.value == "watch")

    def rest(self) -> None:
        """While no page shows it."""
        self.effect.stop()
        self.curve.rest()
        for player in self.players.values():
            player.rest()

    def close(self) -> None:
        self.effect.stop()
        self.curve.rest()
        for player in self.players.values():
            player.close()

    def change(self, name: str, value: object, number: int = 0) -> None:
        """A value that was refused is tried again, since this change may have made room for it."""
        refused = {name: value} | {n: v for n, v in self.refused.value.items() if n != name}
        remarks = []
        for control, wanted in list(refused.items()):
            with self.reporting(control):
                require_allowed(self.kit, {control: wanted}, self._allowed)
                choices, remark = self.kit.changed(self.choices.value, control, wanted)
                self._choose(choices, moved=control if control == name else "")
                self._move(control, choices)
                del refused[control]
                if control != name:
                    remarks.append(f"Your {spelled({control: wanted})} fits now, and is used.")
                remarks.append(remark)
        self.refused.value = refused
        if remarks:
            self.remark.value = " ".join(filter(None, remarks))
        self.changes.value = max(self.changes.value, int(number))

    def accept_text(self) -> None:
        offered, self._offered = self._offered, {}
        self.forget("text")
        self.forget("edits")
        for name, text in offered.items():
            self.change(name, text)

    def require_allowed(self, change: Change) -> None:
        require_allowed(self.kit, {CHANGE_LIST.name: [str(change)]}, self._allowed)

    def new_seed(self) -> None:
        self.change("seed", checked_seed(None))

    def restore(self, fold: str) -> None:
        before = self.choices.value
        self._replace("restore", self.kit.restored, fold)
        for control in (after := self.choices.value).moved_from(before, self.kit.menu):
            self._move(control, after)

    def load_preset(self, name: str) -> None:
        self._replace("preset", self.kit.with_preset, name)

    def upload(self, name: str, data: bytes = b"") -> None:
        self._replace("upload", self._with_upload, name, data)

    def observe(self, name: str, data: bytes = b"") -> None:
        """Show a file of observed data on the charts."""
        series = self.kit.spec.series
        columns = self.player.between_turns(lambda games: [*games[0].tables.get(series, ())])
        try:
            self._show_observed(Observed.read(name, data, (columns or [])[1:]))
        except InputError as error:
            self.observed.value = replace(self.observed.value, problem=f"{error}.")

    def remove_observed(self) -> None:
        """Or only the words on a file that was refused."""
        observed = self.observed.value
        self._show_observed(replace(observed, problem="") if observed.problem else Observed())

    def explore(
        self,
        axes: Sequence[Sequence[str]],
        strategies: Sequence[str],
        seeds: str,
        precision: str | None = None,
        outcome: str | None = None,
    ) -> None:
        self.forget_experiment_problem()
        with self.reporting("experiment"):
            form = asked(self.choices.value, self.kit, axes, strategies, seeds, precision, outcome)
            for name, values in form.vary.items():
                for value in values:
                    require_allowed(self.kit, {name: value}, self._allowed)
            self.explorer.start(form)

    def forget_experiment_problem(self) -> None:
        """It is that of the last thing asked, and would be taken for that of the next."""
        self.explorer.problem.value = ""
        self.forget("experiment")

    def watch_run(self, run: str) -> None:
        with self.reporting("experiment"):
            row = self.explorer.row_of(run)
            require_allowed(self.kit, values_of_row(row), self._allowed)
            choices, doubt = self.kit.choices_of(row, self.choices.value)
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
        except (InputError, CodeError) as error:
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

    def _replace(self, control: str, change: Callable[..., Changed], *given: object) -> None:
        with self.reporting(control):
            choices, remark = change(self.choices.value, *given)
            self._choose(choices)
            self._start_afresh(remark)

    def _with_upload(self, choices: Choices, name: str, data: bytes) -> Changed:
        if scenario := scenario_in(name, data, self.kit.spec):
            require_allowed(self.kit, scenario.values, self._allowed)
        return self.kit.with_upload(choices, name, data)

    def _start_afresh(self, remark: str) -> None:
        """Every field shows the choices again, and not a value that was refused."""
        self.refused.value, self.remark.value = {}, remark
        self.problems.value = {n: p for n, p in self.problems.value.items() if n in NOTICES}

    def _choose(self, choices: Choices, moved: str = "") -> None:
        self.choices.value, self.remark.value = choices, ""
        for notice in NOTICES:
            if notice != "watching":
                self.forget(notice)
        for player in self.players.values():
            player.choose(choices)
        self.curve.choose(choices, moved)

    def _show_observed(self, observed: Observed) -> None:
        self.observed.value = observed
        for player in self.players.values():
            player.observe([*observed.series])

    def _move(self, control: str, choices: Choices) -> None:
        """In the run that is shown, if it can act there."""
        if self.view.value in self.players:
            self.player.move(control, choices)

    def _publish(self, view: str, showing: Showing) -> None:
        if self.reloads.value != self.kit.menu.loads:
            self.explorer.memory.forget_stale()
        if view == "watch":
            self.curve.follow(is_hidden=showing.hides_end)
            self.effect.follow(showing.choices, is_hidden=showing.hides_end)
        before, self.showings[view].value = self.showings[view].value, showing
        if view == self.view.value:
            self._follow_run(before, showing)
        if self.reloads.value != self.kit.menu.loads:
            self.reloads.value = self.kit.menu.loads
            choices, gone = self.choices.value.without_unknown(self.kit.menu)
            if gone:
                self._choose(choices)
                self._report("settings", f"Left out, since the code no longer has it: {gone}.")

    def _follow_run(self, before: Showing | None, showing: Showing) -> None:
        """Set up has the values of the moment that is shown, and Reset starts a run with those."""
        choices = old = self.choices.value
        if showing.changes.live is not None and choices.changes is showing.planned.changes != ():
            choices = replace(choices, changes=())  # they were for this run alone
        if before and before.planned is showing.planned:
            was, now, menu = before.changes, showing.changes, self.kit.menu
            # A change may have been made, and left behind on the timeline, between two frames.
            controls = [*now.moved[len(was.moved) :]]
            controls += [] if was.now is now.now else now.now.moved_from(was.now, menu)
            choices = choices.following(now.now, controls, menu)
        if choices is not old:
            self.choices.value = choices
            for player in self.players.values():
                (player.expect if player is self.player else player.choose)(choices)
        self._show_mid_run()

    def _show_mid_run(self) -> None:
        changes = self.showing and self.showing.changes
        self.mid_run.value = (changes.live, changes.answer) if changes else (None, Answer())
