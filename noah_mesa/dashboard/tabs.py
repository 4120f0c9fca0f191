"""Keeps the tabs whose page has gone, so that a reload or Back finds its games and runs again."""

import threading
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from noah_mesa.dashboard.explore.explorer import Explorer
from noah_mesa.dashboard.hosting.free_text import Allowed
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.state import connection, detached
from noah_mesa.dashboard.tab import Tab

_MOST_KEPT, _MOST_KEPT_OF_A_BROWSER = 40, 4
_GRACE_SECONDS = 15  # for which an experiment goes on, since a reload is sooner


@dataclass(eq=False)
class _Entry:
    tab: Tab
    browser: str
    page: Any  # the connection that shows it, or None
    left_at: float = 0

    @property
    def is_free(self) -> bool:
        """Solara notices only after minutes that a page has crashed, or lost its network."""
        states = self.page.page_status.copy().values() if self.page else ()
        return all(state.name != "CONNECTED" for state in states)


class Tabs:
    """A tab is found by its browser's cookie and its address, so a link shares no live game."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []  # the one that was left last comes last
        self._explorers = WeakValueDictionary[tuple[str, str], Explorer]()  # by browser and model
        self._lock = threading.Lock()

    def open(self, model: str, kit: Kit, query: str | None, allowed: Allowed = None) -> Tab:
        if query is None or (page := connection()) is None:
            return Tab(kit, query, model, Explorer(kit, f"notebook in {Path.cwd()}"))
        with self._lock:
            for entry in reversed(self._entries):
                if entry.browser == page.session_id and entry.is_free and entry.tab.is_at(query):
                    entry.page = page
                    return entry.tab
            explorer = self._explorers.get(key := (page.session_id, model))
            explorer = self._explorers[key] = explorer or Explorer(kit, page.session_id)
        entry = _Entry(Tab(kit, query, model, explorer, allowed), page.session_id, page)
        with self._lock:
            self._entries.append(entry)
        return entry.tab

    def leave(self, tab: Tab, page: Any) -> None:
        with self._lock:
            entry = next((one for one in self._entries if one.tab is tab), None)
            if entry and entry.page is not page:  # another page has it by now
                return
            if entry:
                entry.page, entry.left_at = None, monotonic()
                self._entries.append(self._entries.pop(self._entries.index(entry)))
            left = [one for one in self._entries if one.page is None]
            own = [one for one in left if entry and one.browser == entry.browser]
            oldest = {*left[:-_MOST_KEPT], *own[:-_MOST_KEPT_OF_A_BROWSER]}
            self._entries = [one for one in self._entries if one not in oldest]
        with detached():
            for old in [one.tab for one in oldest] if entry else [tab]:
                old.close()
            if not entry:
                return tab.explorer.cancel()
            tab.rest()
            timer = threading.Timer(_GRACE_SECONDS, self._cancel_if_left, [entry, entry.left_at])
            timer.daemon = True
            timer.start()

    def _cancel_if_left(self, left: _Entry, since: float) -> None:
        """An experiment goes on while its browser has any page open, even of another model."""
        with self._lock:
            own = [entry for entry in self._entries if entry.browser == left.browser]
        # One that has left later may be in the middle of a reload, and has a timer of its own.
        if all(entry.page is None and entry.left_at <= since for entry in own):
            for entry in (left, *own):
                entry.tab.explorer.cancel()
