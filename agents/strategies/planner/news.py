"""What a person knows to be aboard, and the one-byte protocol that passes it on.

Kind 2s is the male of species s and kind 2s + 1 its female. The kinds form pages of eight, and
the turn says which page a byte is about. Bit i says that the page's kind i is aboard. So nobody
needs an address or a handshake, and any number of species fits.
"""

from math import ceil

from agents.observation import Briefing, Gender, Kind, Signal, View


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

    def tell(self, view: View) -> int | None:
        """This turn's page, unless it is blank or nobody needs it. Noah speaks for the Ark."""
        if view.aboard is not None and not (self._is_noah and self._sees_someone_outside(view)):
            return None
        return self.pages[view.turn % len(self.pages)] or None

    def hear(self, turn: int, heard: tuple[Signal, ...]) -> None:
        page = turn % len(self.pages)
        for signal in heard:
            if signal.byte & ~self.pages[page]:
                self.pages[page] |= signal.byte
                self.edition += 1
                self._manifest = None

    def _sees_someone_outside(self, view: View) -> bool:
        return any((int(p.position[0]), int(p.position[1])) != self._ark for p in view.people)
