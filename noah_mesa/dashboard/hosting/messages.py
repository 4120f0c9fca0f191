"""The messages that our page sends. Any other could make the widget library run code."""

import json
from typing import Any

from noah_mesa.core.errors import shown

_WITHOUT_CONTENT = {"kernel_info_request", "comm_info_request", "comm_close", "shutdown_request"}
_CHANNELS = {"solara.control", "jupyter.widget.control"}
_QUESTIONS = {"app-status", "request_state", "request_states", "reload"}
#: All that the browser may set: the theme, and the address.
_STATE = {"dark": bool | None, "dark_effective": bool | None, "location": str}
#: Solara would set any attribute that a theme names. From 1.61 on, its page sends the last.
_NO_COLOURS: list[object] = [None, {}, {"light": {}, "dark": {}}]


def objection(frame: dict[str, Any]) -> str:
    """To one frame of the socket. It is empty if the page could have sent that."""
    from solara.server.kernel import deserialize_binary_message  # so that both read it alike

    try:
        text = frame.get("text")
        message = deserialize_binary_message(frame["bytes"]) if text is None else json.loads(text)
        kind, content = message["header"]["msg_type"], message["content"]
        if _is_ours(kind, content):
            return ""
    except Exception:  # of whatever kind, since the sender chose the shape
        return "it cannot be read"
    return f"the page sends no {shown(kind)} with {shown(content.get('data') or content)}"


def _is_ours(kind: str, content: dict[str, Any]) -> bool:
    match kind, dict(content):
        case "comm_open", {"target_name": channel}:
            return channel in _CHANNELS
        case "comm_msg", {"data": {"method": "custom", "content": {**event}}}:
            return event.keys() == {"event", "data"} and event["event"] == "order"
        case "comm_msg", {"data": {"method": "update", "state": {**state}, "buffer_paths": []}}:
            return all(n in _STATE and isinstance(v, _STATE[n]) for n, v in state.items())
        case "comm_msg", {"data": {"method": "run", "args": {"path": str(), **more}}}:
            return more.get("themes") in _NO_COLOURS and not more.get("appName")
        case "comm_msg", {"data": {"method": method}}:
            return method in _QUESTIONS
    return kind in _WITHOUT_CONTENT
