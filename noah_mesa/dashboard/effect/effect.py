"""Plays the paired futures of one tab's change, in a thread of its own."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace

from noah_mesa.core.changes import by_step
from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.curve.workers import Workers, shared_workers
from noah_mesa.dashboard.effect.pairs import Pairs
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.limits import MAX_CURVE_SECONDS
from noah_mesa.dashboard.play.futures import Futures, RefusedError
from noah_mesa.dashboard.state import detached, reactive
from noah_mesa.experiments.runner.worker import Result
from noah_mesa.experiments.runs import Run

_POLL_SECONDS = 0.1
_TOO_LONG = "These runs are long, so it has stopped early. A sweep with change_at plays more."
_STEERED = "You have steered a helper in this run, so its past cannot be played again without you."
_NOT_YET = "Play on to that change first."


@dataclass(eq=False)
class _Question:
    choices: Choices  # with no changes after the step
    step: int
    stopped: threading.Event = field(default_factory=threading.Event)
    pairs: Pairs | None = None
    state: Values = field(default_factory=lambda: {"busy": True})


class Effect:
    def __init__(self, kit: Kit, tell_busy: Callable[[bool], object]) -> None:
        self._tell_busy = tell_busy
        self._kit, self._outcome, self._is_hidden = kit, "", False
        self._question: _Question | None = None
        #: What browser/effect.vue draws. It is empty while nothing is asked.
        self.picture = reactive({})

    def measure(self, futures: Futures, step: int) -> None:
        """Call it from the player's thread. It returns at once."""
        self.stop()
        lane, choices = futures.own.lanes[0], futures.own.choices
        if step not in by_step(choices.changes):
            return
        self._question = question = _Question(_until(choices, step), step)
        if lane.game.script or step not in lane.pasts:
            question.state = {"busy": False, "problem": _STEERED if lane.game.script else _NOT_YET}
        else:
            given = question, futures, lane.pasts[step], lane.camera.span(lane.game.turn)
            with detached():
                threading.Thread(target=self._run, args=given, name="effect", daemon=True).start()
        self._show(question)

    def follow(self, choices: Choices, is_hidden: bool) -> None:
        """With each frame. Its axis would tell a helper's eye when the flood comes."""
        question, was_hidden, self._is_hidden = self._question, self._is_hidden, is_hidden
        if question and _until(choices, question.step) != question.choices:
            self.close()
        elif question and is_hidden != was_hidden:
            self._show(question)

    def show_outcome(self, name: object) -> None:
        self._outcome = str(name)
        if self._question:
            self._show(self._question)

    def stop(self) -> None:
        """What has been played stays."""
        if self._question:
            self._question.stopped.set()

    def close(self) -> None:
        self.stop()
        self._question, self.picture.value = None, {}
        self._tell_busy(False)

    def _run(self, question: _Question, futures: Futures, past: str, length: int) -> None:
        ended: Values = {"busy": False}
        try:
            with shared_workers(self._kit.spec.preload) as workers:
                question.pairs = Pairs(self._kit, question.choices, question.step, past, length)
                futures.require_same_code()
                if not self._play(question, question.pairs, workers):
                    ended["note"] = _TOO_LONG
        except Exception as error:  # tell the page, or it would wait for ever
            if not isinstance(error, InputError | CodeError):
                logging.getLogger(__name__).exception("the paired futures broke off")
            question.pairs = None
            ended["problem"] = str(error) + "." * (not isinstance(error, RefusedError))
        question.state = ended
        self._show(question)

    def _play(self, question: _Question, pairs: Pairs, workers: Workers) -> bool:
        """It says whether there was time for all that were wanted."""
        waiting, spent = deque(pairs.order), 0.0
        playing: dict[Future[Result], Run] = {}
        try:
            while (waiting or playing) and spent < MAX_CURVE_SECONDS:
                if question.stopped.is_set():
                    return True
                # No more than the workers can play at once, so that the tabs take turns.
                while waiting and len(playing) < workers.size:
                    run = waiting.popleft()
                    playing[workers.play(run, pairs.reporters, pairs.every)] = run
                if done := wait(playing, _POLL_SECONDS, FIRST_COMPLETED).done:
                    for future in done:
                        pairs.add(playing.pop(future), result := future.result())
                        spent += result.outcomes["seconds"]
                    self._show(question)
            return not (waiting or playing)
        finally:
            for future in playing:
                future.cancel()

    def _show(self, question: _Question) -> None:
        words = by_step(question.choices.changes)[question.step]
        found = question.pairs.picture(self._outcome) if question.pairs else {}
        if question is self._question:
            self._tell_busy(question.state["busy"])
            picture = {"step": question.step, "words": words} | found | question.state
            self.picture.value = {} if self._is_hidden else picture


def _until(choices: Choices, step: int) -> Choices:
    return replace(choices, changes=tuple(one for one in choices.changes if one.step <= step))
