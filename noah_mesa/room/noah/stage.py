"""Noah's game in a room. A page gets only what one person knows, and so does the projector."""

from collections import Counter
from random import Random

from noah_mesa.agents.checks import checked, whole_number
from noah_mesa.agents.observation import Gender
from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.model.lectures import LECTURES, PACE
from noah_mesa.model.remote import NoahRemote, Seat
from noah_mesa.model.scenario import Scenario
from noah_mesa.room.noah.knowledge import knowledge_of, overview_of, world_of
from noah_mesa.room.stage import BROWSER, Stage

_BROWSER = BROWSER.parent / "noah" / "browser"
_MAP_TURNS = 20  # between two editions of a phone's small map
_FAR = 1e6  # km


class NoahStage(Stage):
    remote: NoahRemote
    projector, phone = _BROWSER / "projector.js", _BROWSER / "phone.js"
    own_names = ("Noah",)
    paces = dict.fromkeys(LECTURES, PACE)

    def __init__(self, simulation: Simulation, remote: NoahRemote) -> None:
        super().__init__(simulation, remote)
        names = simulation.model.names
        self._worlds = {n: world_of(seat.briefing, names) for n, seat in remote.chairs.items()}
        self._maps: dict[int, Values] = {}
        self._names: dict[int, str] = {}

    @classmethod
    def fitted(cls, name: str, setup: Setup, players: int, dice: Random) -> Setup:
        """A team of no stated size grows with the class. So does a lecture, but for its flags."""
        if name not in LECTURES:
            is_open = "helpers" not in setup.values
            return setup.changed({"helpers": max(Scenario.helpers, players)}) if is_open else setup
        helpers = None if "helpers" in setup.from_file else setup.checked()["helpers"]
        fitted = Setup(setup.spec).changed(LECTURES[name].for_class(players, helpers, dice))
        return setup.under(fitted.without(fitted.values.keys() - setup.from_file))

    @classmethod
    def task(cls, name: str) -> str:
        return LECTURES[name].task if name in LECTURES else ""

    def screen(self, is_revealed: bool) -> Values:
        whole = super().screen(is_revealed) if is_revealed else {}
        return whole | self.showing(0) | {"clock": self.simulation.clock}

    def showing(self, seat: int) -> Values:
        chair = self.remote.chairs[seat]
        if chair.briefing.chart and (
            seat not in self._maps or self.simulation.clock % _MAP_TURNS == 0
        ):
            self._maps[seat] = overview_of(chair.briefing.chart)  # it learns, and water rises
        return knowledge_of(chair) | {
            "chart": self._maps.get(seat),
            "world": self._worlds[seat],
            "names": self._names,
        }

    def end_step(self) -> None:
        for seat in self.remote.chairs.values():
            if seat.steered and seat.player and not seat.line:
                seat.steered.end_turn()
        self._names = {seat: player.name for seat, player in self.remote.players.items()}

    def obey(self, seat: int, order: Values) -> None:
        chair: Seat = self.remote.chairs[seat]
        chair.meet_player()
        if not (steered := chair.steered) or not chair.player:
            return
        species = len(chair.briefing.populations) - 1
        match order:
            case {"do": "go", "to": [x, y]}:
                steered.head_for((_km("x", x), _km("y", y)))
            case {"do": "chase", "species": which, "cell": [x, y]}:
                cell = int(_km("x", x)), int(_km("y", y))
                steered.chase(whole_number("species", which, 0, species), cell)
            case {"do": "release", "species": which, "gender": 1 | 2 as gender}:
                steered.release((whole_number("species", which, 0, species), Gender(gender)))
            case {"do": "stay"}:
                steered.stay()
            case {"do": "home"}:
                steered.go_home()
            case {"do": "take", "all": bool(takes_all)}:
                steered.is_picky = not takes_all
            case {"do": "send", "byte": byte}:
                steered.byte = None if byte is None else whole_number("byte", byte, 0, 255)
            case {"do": "risk", "on": bool(is_on)}:
                chair.is_risking = is_on
            case _:
                raise InputError("order", f"{shown(order)} is none that a helper knows")

    def scores(self, simulation: Simulation) -> Values:
        """A herd counts at its best too, since the dogs scatter it on their way home."""
        model, outcomes = simulation.model, simulation.outcomes()
        found: Values = {}
        for name, words in (next(iter(one.shares.items())) for one in model.what_ifs if one.shares):
            found[f"most {words} (%)"] = round(100 * model.tables["turns"][name].max())
            found["at the flood (%)"] = round(100 * outcomes[name])
        names = (
            ("score", "stranded") if found else ("score", "score_aboard", "duplicates", "stranded")
        )
        return found | {simulation.spec.outcomes[name].label: outcomes[name] for name in names}

    def tallies(self) -> dict[str, Values]:
        model, answers = self.simulation.model, self.remote.answers[0].table()
        answers = answers[answers["helper"] > 0].astype({"turn": int, "helper": int})
        events = model.tables["events"].merge(answers, on=["turn", "helper"])
        done = Counter(zip(events["player"], events["event"], strict=True))
        last = answers.groupby("helper")["player"].last()
        stranded = Counter(last.get(helper) for helper in model.stranded)
        return {
            name: {
                "turns": turns,
                "deliveries": done[name, "boarded"],
                "duplicates": done[name, "duplicate"],
                "stranded": stranded[name],
            }
            for name, turns in Counter(answers["player"]).items()
        }


def _km(axis: str, given: object) -> float:
    return float(checked(axis, float, given, -_FAR, _FAR))
