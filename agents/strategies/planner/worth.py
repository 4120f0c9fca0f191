"""What each animal would add to the score, and so what a km of fresh ground is worth."""

from collections.abc import Collection, Iterable
from heapq import heappop, heappush
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.observation import Briefing, Gender, Sighting, View
from agents.rules import POINTS_FOR_A_PAIR, POINTS_FOR_ONE
from agents.strategies.planner.news import News, kind_of
from agents.strategies.planner.scales import swath
from agents.strategies.planner.settings import PlannerSettings
from agents.strategies.wedge import GOLDEN

Array = NDArray[Any]

_APPRAISALS = 10  # in a rain warning, when nothing new is learnt
_FEWEST_ON_DUTY = 2.8  # helpers, on average


class Worth:
    """An animal is worth P(nobody else brings its kind) x P(its mate is saved), in species."""

    def __init__(self, briefing: Briefing, news: News) -> None:
        self._briefing, self._news = briefing, news
        self._settings: PlannerSettings = briefing.settings
        self._populations = np.array(briefing.populations, float)
        self._swept_by_a_km = swath(briefing.rules) / briefing.rules.map_size**2
        # A species is the duty of those whose lot is low. Each helper's lots differ.
        self._lots = (
            briefing.id / briefing.helpers + GOLDEN * np.arange(len(self._populations))
        ) % 1
        self._appraised_on: object = None
        self._good_until = 0.0
        self._needed: list[float] = []
        self._mate_found: list[float] = []
        self._held: set[int] = set()
        self._ranking: list[tuple[float, int]] = []  # the flock's worths and kinds, least first
        #: The worth of all that a km of fresh ground holds, and the km still to be walked.
        self.per_km = self.km_left = 0.0

    def is_stale(self, view: View) -> bool:
        return view.turn >= self._good_until or self._appraised_on != self._facts(view)

    def appraise(self, view: View, moves_left: int) -> None:
        rules = self._briefing.rules
        self._appraised_on = self._facts(view)
        self._good_until = view.turn + rules.rain_warning / _APPRAISALS
        self.km_left = rules.speed * self._moves_expected(view, moves_left)
        pages, kinds = np.frombuffer(self._news.pages, np.uint8), 2 * len(self._populations)
        secured = np.unpackbits(pages, count=kinds, bitorder="little").astype(bool)
        needed, mate_found = self._chances(view.turn, saved=secured[::2] & secured[1::2])
        self._needed, self._mate_found = needed.tolist(), mate_found.tolist()
        self._held = set(held := _kinds(view.flock))
        self._ranking = sorted((self.of(kind, self._held), kind) for kind in held)

        # The same as `of`, for every kind at once: a row for each species.
        secured[held] = True
        pairs = secured.reshape(-1, 2)
        worth = ~pairs * needed[:, None] * np.where(pairs[:, ::-1], 1, mate_found[:, None])
        finds_per_km = np.repeat(self._populations / 2 * self._swept_by_a_km, 2)
        self.per_km = float(worth.ravel() @ finds_per_km)
        self._measure_room(worth.ravel(), finds_per_km)

    def of(self, kind: int, flock: Collection[int]) -> float:
        if self._news.is_aboard(kind):
            return 0.0
        has_mate = kind ^ 1 in flock or self._news.is_aboard(kind ^ 1)
        return self._needed[kind // 2] * (1 if has_mate else self._mate_found[kind // 2])

    def gain(self, species: int, gender: Gender | None) -> float:
        """What catching one adds, after releasing the least of a full flock."""
        if gender is None:
            return (self.gain(species, Gender.MALE) + self.gain(species, Gender.FEMALE)) / 2
        kind = kind_of(species, gender)
        worth = 0.0 if kind in self._held else self.of(kind, self._held)
        if worth and len(self._ranking) == self._briefing.rules.flock_size:
            # Its own mate would not be the one to go.
            worth -= next((one for one, held in self._ranking if held != kind ^ 1), worth)
        return max(0.0, worth)

    def best_flock(self, animals: tuple[Sighting, ...]) -> list[Sighting]:
        """No two alike and none that is aboard. Then drop the least, until they fit."""
        flock = dict(zip(_kinds(animals), animals, strict=True))
        flock = {kind: animal for kind, animal in flock.items() if not self._news.is_aboard(kind)}
        places = {kind: place for place, kind in enumerate(flock)}

        def rank(kind: int) -> tuple[float, int, int]:
            # A newcomer loses a tie. Before any appraisal all are equal.
            return self.of(kind, flock) if self._needed else 0, -places[kind], kind

        least_first = sorted(map(rank, flock))
        while len(flock) > self._briefing.rules.flock_size:
            least = heappop(least_first)
            if (kind := least[-1]) in flock and least == rank(kind):  # or it is out of date
                del flock[kind]
                if kind ^ 1 in flock:  # its mate is now worth less
                    heappush(least_first, rank(kind ^ 1))
        return list(flock.values())

    def kept(self, km: Any) -> Any:
        """Of `km` of fresh ground, how many km's worth the flock has room for."""
        km = np.asarray(km)[..., None]
        return (self._band_shares * km / np.hypot(1, km / self._band_km)).sum(axis=-1)

    def _facts(self, view: View) -> object:
        return self._news.edition, view.raining, [(a.species, a.gender) for a in view.flock]

    def _moves_expected(self, view: View, moves_left: int) -> float:
        if view.raining:
            return moves_left
        rules = self._briefing.rules
        youth = max(0.1, 1 - view.turn / rules.longest_drawn_game)
        return rules.rain_warning * (1 + self._settings.horizon * youth)

    def _chances(self, turn: int, saved: Array) -> tuple[Array, Array]:
        """For each species: that nobody else brings a given gender, and that a mate turns up."""
        settings, rules, helpers = self._settings, self._briefing.rules, self._briefing.helpers
        # Of a species that the team will find many times over, only some need carry any.
        finds = self._populations / 2 * helpers * self.km_left * self._swept_by_a_km
        # But where all that is missing is common, half the team or more stays on each.
        enough = max(settings.duty, finds.min(where=~saved, initial=finds.max()) / 2)
        on_duty = np.clip(enough / finds, min(1, _FEWEST_ON_DUTY / helpers), 1)

        # Search that this helper knows nothing of: all that is to come, and the others' of late.
        unheard = turn - max(0, self._news.last_visit - settings.in_transit * rules.rain_warning)
        km = helpers * self.km_left + (helpers - 1) * unheard * rules.speed
        cover = on_duty * settings.efficiency * km * self._swept_by_a_km

        def all_missed(animals: Array) -> Array:
            # exp(-cover * animals) with a heavier tail, since the others' flocks fill up too.
            chance: Array = 1 / (1 + cover * animals)
            return chance

        needed = all_missed((self._populations - 1.5) / 2)  # the others of its gender
        needed *= np.where(self._lots < on_duty, 1, settings.off_duty)
        mate_found = np.minimum(1, settings.hope * (1 - all_missed(self._populations / 2)))
        return needed, mate_found + POINTS_FOR_ONE / POINTS_FOR_A_PAIR

    def _measure_room(self, worth: Array, finds_per_km: Array) -> None:
        """Cut worth into bands at the worth of each held animal.

        A find adds to a band only by taking an empty place or that of an animal below the band.
        So each band has its number of places, and a distance that it takes to fill them.
        """
        held = [one for one, _ in self._ranking]
        empty = self._briefing.rules.flock_size - len(held)
        edges = np.array([0, *(self._settings.attachment * one for one in held), np.inf])
        places = empty + np.arange(len(held) + 1)
        parts = np.clip(worth - edges[:-1, None], 0, np.diff(edges)[:, None])
        rates, squares = parts @ finds_per_km, parts**2 @ finds_per_km
        used = (places > 0) & (squares > 0)
        self._band_shares = rates[used] / self.per_km
        typical_find = squares[used] / rates[used]
        self._band_km = self._settings.pickiness * places[used] * typical_find / rates[used]


def _kinds(animals: Iterable[Sighting]) -> list[int]:
    return [kind_of(animal.species, animal.gender) for animal in animals if animal.gender]
