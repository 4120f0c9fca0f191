"""What comes to a room from outside: one short JSON object at a time."""

from msgspec.json import Decoder

from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError

MOST_BYTES = 16_384
_decode = Decoder(Values).decode


def message_in(data: bytes | str) -> Values:
    if len(data) > MOST_BYTES:
        raise InputError("message", f"a message may have at most {MOST_BYTES:,} bytes")
    try:
        return _decode(data)
    except (ValueError, RecursionError) as error:
        raise InputError("message", f"a message must be one JSON object: {error}") from None
