"""What each animal would add to the score, and so what a km of fresh ground is worth."""

from collections.abc import Collection, Iterable
from heapq import heappop, heappush
from math import inf

import numpy as np
from noah_mesa.agents.compiler import Array, loop
from noah_mesa.agents.observation import Briefing, Gender, Sighting, View
from noah_mesa.agents.rules import POINTS_FOR_A_PAIR, POINTS_FOR_ONE
from noah_mesa.agents.strategies.planner.news import News, kind_of
from noah_mesa.agents.strategies.planner.room import cut_bands, kept
from noah_mesa.agents.strategies.planner.scales import area, pace, swath
from noah_mesa.agents.strategies.planner.settings import PlannerSettings
from noah_mesa.agents.strategies.wedge import GOLDEN

_ALONE = POINTS_FOR_ONE / POINTS_FOR_A_PAIR
_APPRAISALS = 10  # in a rain warning, when nothing new is learnt
_FEWEST_ON_DUTY = 2.8  # helpers, on average


class Worth:
    """An animal is worth P(nobody else brings its kind) x P(its mate is saved), in species."""

    def __init__(self, briefing: Briefing, news: News) -> None:
        self._briefing, self._news = briefing, news
        self._settings: PlannerSettings = briefing.settings
        self._populations = np.array(briefing.populations, float)
        self._swept_by_a_km = swath(briefing.rules) / area(briefing)
        self._finds_per_km = np.repeat(self._populations / 2 * self._swept_by_a_km, 2)  # by kind
        # A species is the duty of those whose lot is low. Each helper's lots differ.
        self._lots = (
            briefing.id / briefing.helpers + GOLDEN * np.arange(len(self._populations))
        ) % 1
        self._appraised_on: object = None
        # Before any appraisal all are equal.
        self._needed = self._mate_found = np.zeros(len(self._populations))
        self._gains: Array = np.zeros(2 * len(self._populations))  # by kind
        self._worths = self._gains
        #: The worth of all that a km of fresh ground holds, and the km still to be walked.
        self.per_km = self.km_left = 0.0
        self.good_until = 0.0  # the turn of the next appraisal, if nothing is learnt
        self.wanted: frozenset[int] = frozenset()  # the species that could be worth a chase
        self.wants_news = False  # the others have most likely found all that it is looking for
        self.bands: Array = np.zeros((0, 2))  # see `cut_bands`
        self.next_bands = self.bands  # those of the next trip, which starts with no flock

    def is_stale(self, view: View) -> bool:
        if self.wants_news and self._news.last_visit == view.turn:
            return True
        return view.turn >= self.good_until or self._appraised_on != self._facts(view)

    def appraise(self, view: View, moves_left: int) -> None:
        rules, settings = self._briefing.rules, self._settings
        self._appraised_on = self._facts(view)
        self.km_left = pace(rules) * self._moves_expected(view, moves_left)
        pages, kinds = np.frombuffer(self._news.pages, np.uint8), 2 * len(self._populations)
        aboard = np.unpackbits(pages, count=kinds, bitorder="little")
        self._needed, self._mate_found = needed, mate_found = self._chances(view.turn, aboard)

        held = np.array(_kinds(view.flock), np.int64)
        worths, ranking, gains = _worths(needed, mate_found, aboard, held, rules.flock_size)
        self._worths, self._gains = worths, gains
        self.per_km = float(worths @ self._finds_per_km)
        self.bands = cut_bands(
            worths,
            self._finds_per_km,
            settings.attachment * ranking,
            max(0, rules.flock_size - len(held)),
            settings.pickiness,
        )
        self.next_bands = cut_bands(
            worths, self._finds_per_km, ranking[:0], rules.flock_size, settings.pickiness
        )
        pays = gains > settings.detour_cost * self.per_km
        self.wanted = frozenset((pays.nonzero()[0] // 2).tolist())
        others_km = (self._briefing.helpers - 1) * (view.turn - self._news.last_visit) * pace(rules)
        fewest = _rarest(self._populations, aboard) / 2 * self._swept_by_a_km * others_km
        self.wants_news = fewest > settings.check_in
        self.good_until = view.turn + rules.rain_warning / _APPRAISALS if self.per_km else inf

    def of(self, kind: int, flock: Collection[int]) -> float:
        if self._news.is_aboard(kind):
            return 0.0
        has_mate = kind ^ 1 in flock or self._news.is_aboard(kind ^ 1)
        needed: float = self._needed.item(kind // 2)
        return needed if has_mate else needed * float(self._mate_found.item(kind // 2))

    def gain(self, species: int, gender: Gender | None) -> float:
        """What catching one adds, after releasing the least of a full flock."""
        if gender is None:
            return float(self._gains.item(2 * species) + self._gains.item(2 * species + 1)) / 2
        return float(self._gains.item(kind_of(species, gender)))

    def best_flock(self, animals: tuple[Sighting, ...]) -> list[Sighting]:
        """No two alike and none that is aboard. Then drop the least, until they fit."""
        flock = dict(zip(_kinds(animals), animals, strict=True))
        flock = {kind: animal for kind, animal in flock.items() if not self._news.is_aboard(kind)}
        if len(flock) <= self._briefing.rules.flock_size:
            return list(flock.values())
        places = {kind: place for place, kind in enumerate(flock)}

        def rank(kind: int) -> tuple[float, int, int]:
            return self.of(kind, flock), -places[kind], kind  # a newcomer loses a tie

        least_first = sorted(map(rank, flock))
        while len(flock) > self._briefing.rules.flock_size:
            least = heappop(least_first)
            if (kind := least[-1]) in flock and least == rank(kind):  # or it is out of date
                del flock[kind]
                if kind ^ 1 in flock:  # its mate is now worth less
                    heappush(least_first, rank(kind ^ 1))
        return list(flock.values())

    def per_km_by_species(self) -> Array:
        """`per_km`, in its parts."""
        parts: Array = (self._worths * self._finds_per_km).reshape(-1, 2).sum(axis=1)
        return parts

    def room_for(self, km: float) -> float:
        """The share of the worth of so many km of fresh ground that the flock has room for."""
        return float(kept(self.bands, float(km))) / km if km else 0.0

    def _facts(self, view: View) -> object:
        return self._news.edition, view.raining, [(a.species, a.gender) for a in view.flock]

    def _moves_expected(self, view: View, moves_left: int) -> float:
        if view.raining:
            return moves_left
        rules = self._briefing.rules
        youth = max(0.1, 1 - view.turn / rules.longest_drawn_game)
        return rules.rain_warning * (1 + self._settings.horizon * youth)

    def _chances(self, turn: int, aboard: Array) -> tuple[Array, Array]:
        """For each species: that nobody else brings a given gender, and that a mate turns up."""
        settings, rules, helpers = self._settings, self._briefing.rules, self._briefing.helpers
        to_come = helpers * self.km_left * self._swept_by_a_km
        on_duty = _duties(
            self._populations / 2 * to_come,
            aboard,
            float(settings.duty),
            min(1.0, _FEWEST_ON_DUTY / helpers),
        )
        # Search that this helper knows nothing of: all that is to come, and the others' of late.
        unheard = turn - max(0, self._news.last_visit - settings.in_transit * rules.rain_warning)
        cover = to_come + (helpers - 1) * unheard * pace(rules) * self._swept_by_a_km
        chances: tuple[Array, Array] = _odds(
            self._populations,
            on_duty,
            self._lots,
            settings.efficiency * cover,
            float(settings.off_duty),
            float(settings.hope),
        )
        return chances


@loop
def _rarest(finds: Array, aboard: Array) -> float:
    """The least of `finds` among the species that are not saved."""
    rarest: float = finds.max()
    for species in range(len(finds)):
        if not (aboard[2 * species] and aboard[2 * species + 1]):
            rarest = min(rarest, finds[species])
    return rarest


@loop
def _duties(finds: Array, aboard: Array, duty: float, fewest: float) -> Array:
    """The share of the team that seeks each species. One that is found often needs only some."""
    # But where all that is missing is common, half the team or more stays on each.
    enough, shares = max(duty, _rarest(finds, aboard) / 2), np.ones(len(finds))
    for species in range(len(finds)):
        if finds[species] > enough:
            shares[species] = max(enough / finds[species], fewest)
    return shares


@loop
def _odds(
    populations: Array, on_duty: Array, lots: Array, cover: float, off_duty: float, hope: float
) -> tuple[Array, Array]:
    needed, mate_found = np.empty(len(lots)), np.empty(len(lots))
    for species, animals in enumerate(populations):
        # n animals are all missed with a chance of 1 / (1 + cover n). That has a heavier tail
        # than exp(-cover n), since the others' flocks fill up too.
        swept = cover * on_duty[species]
        needed[species] = 1 / (1 + swept * (animals - 1.5) / 2)  # the others of its gender
        if lots[species] >= on_duty[species]:
            needed[species] *= off_duty
        mate_found[species] = min(1.0, hope * (1 - 1 / (1 + swept * animals / 2))) + _ALONE
    return needed, mate_found


@loop
def _worths(
    needed: Array, mate_found: Array, aboard: Array, held: Array, flock_size: int
) -> tuple[Array, Array, Array]:
    """`Worth.of` for each kind that is missing, and for the flock, least first. Then each gain."""
    secured, worths = aboard.copy(), np.zeros(len(aboard))
    for kind in held:
        secured[kind] = 1
    for kind in range(len(aboard)):
        if not aboard[kind]:
            worths[kind] = needed[kind // 2] * (1 if secured[kind ^ 1] else mate_found[kind // 2])

    ranking, least = np.empty(len(held)), -1
    for place, kind in enumerate(held):  # sorted as they come
        while place and ranking[place - 1] > worths[kind]:
            ranking[place], place = ranking[place - 1], place - 1
        ranking[place], least = worths[kind], kind if place == 0 else least
    for kind in held:
        worths[kind] = 0

    gains = worths.copy()
    if len(held) >= flock_size:
        for kind in range(len(aboard)):
            place = int(kind ^ 1 == least)  # its own mate would not be the one to go
            gains[kind] = max(0.0, gains[kind] - ranking[place]) if place < len(held) else 0.0
    return worths, ranking, gains


def _kinds(animals: Iterable[Sighting]) -> list[int]:
    return [kind_of(animal.species, animal.gender) for animal in animals if animal.gender]
