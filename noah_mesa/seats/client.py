"""A program's side of a seat over HTTP: it answers a room's questions with a strategy."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import urllib3
from msgspec.json import decode

from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError, RelayedError, StrategyError, say, shown
from noah_mesa.seats.records import json_of
from noah_mesa.seats.remote import Guest
from noah_mesa.seats.service import legible

_TIMEOUT = urllib3.Timeout(connect=5, read=30)  # a room says something every ten seconds
_ONCE = urllib3.Retry(0, redirect=False)
#: For half a minute, as when the network drops. To answer twice does no harm.
_AGAIN = urllib3.Retry(12, redirect=False, allowed_methods=None, backoff_factor=0.1, backoff_max=4)
_MOST_SAID = 5  # problems in one game


class Client:
    def __init__(self, link: str) -> None:
        try:
            address = urllib3.util.parse_url(link.strip())
            if address.scheme not in ("http", "https"):
                raise ValueError
            self._pool = urllib3.connection_from_url(address.url, timeout=_TIMEOUT)
        except ValueError:
            problem = f"must be the whole link that the room shows, not {shown(link)}"
            raise InputError("LINK", problem) from None
        self._path, self._key = address.request_uri, ""

    def model(self) -> str:
        """The name of the one that the room plays."""
        return str(self._post({}).get("model"))

    def join(self, name: str) -> str:
        """The name that it has got."""
        reply = self._post({"name": name})
        self._key = reply["key"]
        return legible(reply["name"])

    def games(self, new_guest: Callable[[], Guest]) -> Iterator[Values]:
        """It plays until the room closes, and gives the message with which each game ends."""
        guests: dict[int, Guest] = {}
        reply: Values = {}
        problems = 0
        while (question := self._post({"key": self._key} | reply, _AGAIN))["ask"] != "close":
            reply = {}
            if "problem" in question and (problems := problems + 1) <= _MOST_SAID:
                say(legible(question["problem"]))
            for mind in question.get("gone", ()):
                guests.pop(mind, None)
            if question["ask"] == "end":
                guests, problems = {}, 0
                yield question
            elif "number" in question:
                if question["ask"] == "brief":
                    guests[question["mind"]] = new_guest()
                reply = {"number": question["number"]} | _reply_of(guests, question)

    def leave(self) -> None:
        """So that the room's strategy takes over at once."""
        with suppress(InputError):
            self._post({"key": self._key, "leave": True})

    def _post(self, body: Values, retries: urllib3.Retry = _ONCE) -> Values:
        options: Any = {"headers": {"content-type": "application/json"}, "redirect": False}
        try:
            sent = self._pool.request("POST", self._path, json_of(body), retries=retries, **options)
            reply = decode(sent.data, type=Values)
        except urllib3.exceptions.HTTPError as error:
            cause = str(getattr(error, "reason", error)).rpartition(": ")[2].strip("\"')")
            raise InputError("LINK", f"no room answers there ({legible(cause)})") from None
        except ValueError:
            raise InputError("LINK", "what answers there is no room of noah host") from None
        if sent.status != 200:
            raise InputError("the room", legible(reply.get("problem")))
        return reply


def _reply_of(guests: dict[int, Guest], question: Values) -> Values:
    """A fault costs one turn. But a strategy that cannot be made will never play."""
    try:
        return guests[question["mind"]].reply(question)
    except RelayedError as error:
        if isinstance(error.__context__, KeyboardInterrupt):
            raise error.__context__ from None
        fault = legible(f"{error.method}() {error.problem}")
        if question["ask"] == "brief":
            raise StrategyError(f"strategy {guests[question['mind']].code.name}: {fault}") from None
        return {"fault": fault}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        problem = f"has asked what this version of noah-mesa cannot read ({legible(error)})"
        raise InputError("the room", problem) from None
