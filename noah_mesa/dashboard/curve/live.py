"""Keeps one tab's curve in step with its sliders, in a thread of its own."""

import logging
import threading
from dataclasses import dataclass, replace
from time import sleep
from typing import Any

from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.setup_panel import sliders
from noah_mesa.dashboard.curve.means import Means
from noah_mesa.dashboard.curve.plan import planned
from noah_mesa.dashboard.curve.runner import CurveRunner
from noah_mesa.dashboard.curve.workers import shared_workers
from noah_mesa.dashboard.explore.memory import Memory
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.state import detached, reactive

_SETTLE_SECONDS = 0.1  # an arrow key that is held down moves a slider more often than this
_WARM_SECONDS = 600
_GIVES_WAY = "It waits until the paired futures have been played."


@dataclass(frozen=True, eq=False)
class _Question:
    choices: Choices
    slider: str = ""
    outcome: str = ""
    edits: int = 0  # of the code, and of the files that it reads
    is_on: bool = True
    has_page: bool = False
    is_watched: bool = False
    gives_way: bool = False  # to runs that the tab has asked for outright
    is_hidden: bool = True  # until the first frame has said otherwise

    @property
    def needs_workers(self) -> bool:
        return self.is_on and self.has_page

    @property
    def is_asked(self) -> bool:
        return self.needs_workers and bool(self.slider) and self.is_watched and not self.is_hidden


class LiveCurve:
    """Its methods return at once. They only change the question, which the thread then answers."""

    def __init__(self, kit: Kit, choices: Choices, memory: Memory) -> None:
        self._kit, self._memory, self._question = kit, memory, _Question(choices)
        self._lock, self._news = threading.Lock(), threading.Event()
        self._has_thread = False
        #: What browser/curve.js draws. It is empty until a slider has been moved.
        self.picture = reactive({})
        self.is_on, self.is_hidden = reactive(True), reactive(False)

    def choose(self, choices: Choices, control: str = "") -> None:
        """If the control that has changed them is a slider, the curve is now for that one."""
        is_slider = control and control in sliders(choices, self._kit.menu)
        self._ask(choices=choices, **({"slider": control} if is_slider else {}))

    def show_outcome(self, name: object) -> None:
        self._ask(outcome=str(name))

    def switch(self, on: object) -> None:
        self.is_on.value = bool(on)
        self._ask(is_on=bool(on))

    def show(self, is_watched: bool) -> None:
        """A page shows the tab, in Watch or in another view."""
        self._ask(has_page=True, is_watched=is_watched)

    def follow(self, is_hidden: bool) -> None:
        """With each frame of Watch, since its Reset may have read an edited file."""
        self.is_hidden.value = is_hidden
        self._ask(is_hidden=is_hidden, edits=self._kit.menu.edits + self._memory.edits)

    def give_way(self, gives_way: bool) -> None:
        self._ask(gives_way=gives_way)

    def rest(self) -> None:
        self._ask(has_page=False)

    def warm_up(self) -> None:
        """A slider may soon be moved."""
        with self._lock:
            if self._question.needs_workers:
                self._start()

    def _ask(self, **changes: Any) -> None:
        with self._lock:
            if any(_differ(getattr(self._question, name), new) for name, new in changes.items()):
                self._question = replace(self._question, **changes)
                self._news.set()
                if self._question.is_asked:
                    self._start()

    def _start(self) -> None:
        if not self._has_thread:
            self._has_thread = True
            with detached():
                threading.Thread(target=self._run, name="curve", daemon=True).start()

    def _run(self) -> None:
        try:
            with shared_workers(self._kit.spec.preload) as workers:
                self._answer(CurveRunner(workers, self._memory, self._news.set))
        except Exception as error:  # the workers could not be started
            self._fail(error)
            self._has_thread = False

    def _answer(self, runner: CurveRunner) -> None:
        """Until the tab has no page, the curve is off, or nobody has asked for a long time."""
        answered: _Question | None = None
        is_idle = False
        while True:
            with self._lock:
                self._news.clear()
                question = self._question
                if not question.needs_workers or (is_idle and question is answered):
                    runner.stop()
                    self._has_thread = False
                    return
            try:
                if question is not answered:
                    answered = question
                    self._begin(question, runner)
                elif runner.is_busy:
                    self.picture.value = runner.advance()
            except Exception as error:  # tell the page, or it would wait for ever
                runner.stop()
                self._fail(error)
            is_idle = not self._news.wait(_WARM_SECONDS) and not runner.is_busy

    def _begin(self, question: _Question, runner: CurveRunner) -> None:
        slider = question.is_asked and sliders(question.choices, self._kit.menu).get(
            question.slider
        )
        if not slider:  # the strategy that had such a setting may have been replaced
            runner.stop()
            self.picture.value = {}
            return
        if question.gives_way:
            if runner.is_busy or self.picture.value.get("busy"):
                self.picture.value = self.picture.value | {"remark": _GIVES_WAY}
            runner.stop()
            return
        old = self.picture.value if self.picture.value.get("label") == slider["label"] else {}
        about = {"label": slider["label"], "value": slider["value"]}
        self.picture.value = old | about | {"busy": True, "is_stale": True, "problem": ""}
        sleep(_SETTLE_SECONDS)
        if self._question is question:
            plan = planned(self._kit, question.choices, slider)
            runner.begin(plan, Means(plan, self._kit.spec, question.outcome))
            self.picture.value = runner.advance()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, InputError | CodeError):
            logging.getLogger(__name__).exception("the curve broke off")
        label = self.picture.value.get("label", "")
        self.picture.value = {"label": label, "busy": False, "problem": str(error)}


def _differ(old: object, new: object) -> bool:
    """Choices may hold a user's objects, which need not know how to be compared."""
    return old != new if isinstance(new, str | int) else old is not new
