"""What a person knows to be aboard, and the one-byte protocol that passes it on.

Kind 2s is the male of species s and kind 2s + 1 its female. The kinds form pages of eight, and
the turn says which page a byte is about. Bit i says that the page's kind i is aboard. So nobody
needs an address or a handshake, and any number of species fits.
"""

from functools import lru_cache
from math import ceil

from noah_mesa.agents.notes import Byte
from noah_mesa.agents.observation import Briefing, Gender, Kind, Signal, View


def kind_of(species: int, gender: Gender) -> int:
    """Flipping the last bit gives the mate's kind."""
    return 2 * species + (gender == Gender.FEMALE)


class News:
    def __init__(self, briefing: Briefing) -> None:
        self.pages = bytearray(ceil(2 * len(briefing.populations) / 8))
        self.edition = 0  # goes up with every change
        self.last_visit = 0  # the turn in which this person last stood on the Ark
        self._manifest: frozenset[Kind] | None = None
        self._ark, self._is_noah = briefing.ark, briefing.id == 0
        self._told: tuple[int, set[int]] = 0, set()  # an edition, and who has been in sight since
        self._quiet_from = 0  # the turn in which they will have had every page

    def is_aboard(self, kind: int) -> bool:
        return bool(self.pages[kind // 8] >> kind % 8 & 1)

    def read_manifest(self, turn: int, aboard: frozenset[Kind]) -> None:
        """What one sees on the Ark replaces all hearsay."""
        self.last_visit = turn
        if aboard is not self._manifest and aboard != self._manifest:
            self._manifest, self.pages = aboard, bytearray(len(self.pages))
            for kind in (kind_of(species, gender) for species, gender in aboard):
                self.pages[kind // 8] |= 1 << kind % 8
            self.edition += 1

    def is_teller(self, view: View) -> bool:
        """Whether it has news for whoever comes. On the Ark only Noah speaks."""
        return (view.aboard is None or self._is_noah) and any(self.pages)

    def tell(self, view: View) -> int | None:
        """This turn's page, unless it is blank, or all in sight have had a round of the pages."""
        if not (view.people and self.is_teller(view)):
            return None
        if self._told[0] != self.edition:
            self._told = self.edition, set()
        if not self._told[1].issuperset(ids := [other.id for other in view.people]):
            self._told[1].update(ids)
            self._quiet_from = view.turn + len(self.pages)
        page = view.turn % len(self.pages)
        if view.turn >= self._quiet_from or not self.pages[page]:
            return None
        return _byte(page, self.pages[page])

    def has_more_to_tell(self, view: View) -> bool:
        """Whether `tell` may speak in the next turn, if the same people stay in sight."""
        if not (view.people and self.is_teller(view)):
            return False
        return self._told[0] != self.edition or view.turn + 1 < self._quiet_from

    def hear(self, turn: int, heard: tuple[Signal, ...]) -> None:
        page = turn % len(self.pages)
        for signal in heard:
            if signal.byte & ~self.pages[page]:
                self.pages[page] |= signal.byte
                self.edition += 1
                self._manifest = None


@lru_cache(maxsize=4096)
def _byte(page: int, bits: int) -> Byte:
    kinds = [8 * page + bit for bit in range(8) if bits >> bit & 1]
    names = [f"{'female' if kind % 2 else 'male'} {kind // 2}" for kind in kinds]
    return Byte(bits, f"aboard: {', '.join(names)}")
