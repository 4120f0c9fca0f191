"""What passes between the game and a seat: plain data, each message after its length."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.msgpack import Decoder, Encoder

#: Of one message from a seat.
MOST_BYTES = 1_000_000
#: As the method of a first fault: the files are to blame, and not the sandbox.
COPYING = "copy"
_HEAD, _CHUNK = 4, 65_536


class Fault(NamedTuple):
    """In place of an answer: the method of the strategy that failed, and how."""

    method: str
    problem: str


def _plain(value: Any) -> object:
    return value.item()  # NumPy's numbers


encoded = Encoder(enc_hook=_plain).encode
#: A question is a verb with its arguments.
question_in = Decoder(tuple[str, Raw]).decode


@cache
def reader_of(kind: Any) -> Callable[[bytes], tuple[Any, Fault | None]]:
    """For a reply, which is an answer and a fault. It refuses an answer of any other type."""
    return Decoder(tuple[kind | None, Fault | None]).decode


class Channel:
    """Two pipes. A message that is over `most` bytes raises ValueError before it is read."""

    def __init__(self, incoming: int, outgoing: int, most: int = 2**32) -> None:
        self._incoming, self._outgoing, self._most = incoming, outgoing, most

    def send(self, message: object) -> None:
        data = encoded(message)
        data = len(data).to_bytes(_HEAD) + data
        while (sent := os.write(self._outgoing, data)) < len(data):
            data = data[sent:]

    def receive(self) -> bytes:
        """The two sides take turns, so nothing follows a message. It raises EOFError at the end."""
        data = os.read(self._incoming, _CHUNK)
        if (size := int.from_bytes(data[:_HEAD])) > self._most:
            raise ValueError(f"it is over {self._most:,} bytes long")
        if len(data) == _HEAD + size:
            return data[_HEAD:]
        whole = bytearray(data)
        while len(whole) < _HEAD + size:
            if not (more := os.read(self._incoming, _CHUNK)):
                raise EOFError
            whole += more
        return bytes(whole[_HEAD:])

    def close(self) -> None:
        os.close(self._incoming)
        os.close(self._outgoing)
