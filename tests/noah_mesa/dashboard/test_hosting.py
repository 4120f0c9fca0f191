"""Who gets in, and what they may send. Every server here is one that the test has started."""

import json
import socket
import struct
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from starlette.requests import HTTPConnection as Request
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from noah_mesa.cli import main
from noah_mesa.dashboard.hosting.access import Access
from noah_mesa.dashboard.hosting.messages import objection

ROOT = Path(__file__).parents[3]
SOCKET = "/jupyter/api/kernels/k/channels?session_id=s"
COMMANDS = {
    "noah": ("noah_mesa", "dashboard", "--port=0", "--no-open"),
    "solara": ("solara", "run", "app.py", "--port=0", "--no-open", "--no-check-version"),
}


def message(kind, **content):
    header = {"msg_type": kind, "msg_id": kind, "session": "s"}
    return json.dumps({"header": header, "content": content, "channel": "shell", "buffers": []})


def to(comm, **data):
    return message("comm_msg", comm_id=comm, data=data)


def wait_for(page, wanted):
    while not wanted(answer := json.loads(page.recv(60))):
        pass
    return answer["content"]


def get(url, path="/", **headers):
    server = HTTPConnection(urlsplit(url).netloc)
    server.request("GET", path, headers=headers)
    return server.getresponse()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_message_that_names_code_runs_nothing(serve, until, tmp_path, monkeypatch, command):
    log, marker = tmp_path / "log", tmp_path / "ran"
    (tmp_path / "marking.py").write_text(f"open({str(marker)!r}, 'w').close()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    url = urlsplit(serve(*COMMANDS[command], cwd=ROOT, stderr=log.open("w")))

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", url.port)) == 0

    until(is_listening)
    with connect(f"ws://127.0.0.1:{url.port}{SOCKET}", proxy=None, max_size=None) as page:
        page.send(message("comm_open", comm_id="c", target_name="solara.control", data={}))
        page.send(to("c", method="run", args={"path": "/", "dark": False, "themes": {}}))
        part = wait_for(page, lambda answer: "'order'" in str(answer))["comm_id"]
        content = {"create_widget": ["marking", "Widget"], "id": "x", "props": {}}
        page.send(to(part, method="custom", content=content))
        page.send(message("kernel_info_request"))
        wait_for(page, lambda answer: answer["header"]["msg_type"] == "kernel_info_reply")
    assert not marker.exists()
    assert "refused a message from '127.0.0.1': the page sends no 'comm_msg'" in log.read_text()


@pytest.mark.parametrize(
    "text",
    [
        to("c", method="custom", content={"event": "order", "data": [], "create_widget": []}),
        to("c", method="custom", content={"update_ref": {"functionRef": "close"}}),
        to("c", method="custom", content={"event": "click", "data": []}),
        to("c", method="update", state={"template": "x"}, buffer_paths=[]),
        to("c", method="update", state={"location": "/"}, buffer_paths=[["template"]]),
        to("c", method="run", args={"path": "/", "themes": {"light": {"__class__": 1}}}),
        message("comm_open", comm_id="c", target_name="jupyter.widget", data={}),
        message("execute_request", code="1"),
        "[]",
        "{",
    ],
)
def test_what_the_page_never_sends_is_refused_as_text_and_as_bytes(text):
    order = to("c", method="custom", content={"event": "order", "data": ["step"]})
    for sent, is_refused in ((text, True), (order, False)):
        packed = struct.pack("!iI", 1, 8) + sent.encode()
        assert bool(objection({"text": sent})) == bool(objection({"bytes": packed})) == is_refused


def test_with_a_token_only_the_link_and_its_cookie_get_in(serve, open_tab, tmp_path):
    log = tmp_path / "log"
    link = serve(*COMMANDS["noah"], "--token", cwd=tmp_path, stderr=log.open("w"))
    url, _, token = link.partition("/?token=")
    for path in (
        "/",
        "/?token=",
        f"/?token={token[:-1]}",
        "/?token=%C3%A9",
        "/static/main-vuetify.js",
    ):
        assert get(url, path).status == 403
    assert get(url, Authorization=f"token {token}").status == 200
    with pytest.raises(InvalidStatus, match="403"):
        connect(url.replace("http", "ws") + SOCKET, proxy=None)
    assert "refused a socket from '127.0.0.1': it lacks the token" in log.read_text()

    tab = open_tab(url, query=f"token={token}")
    assert token not in tab.url
    open_tab(url).click("Step")  # a link of the release, in the browser that has been let in
    tab.shows("Turn 1")


def test_behind_a_proxy_the_page_names_its_files_under_the_public_path(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = "noah_mesa", "dashboard", f"--port={port}", "--no-open", "--url=http://class.test/noah/"
    log = tmp_path / "log"
    assert serve(*words, cwd=tmp_path, stderr=log.open("w")) == "http://class.test/noah"
    url = f"http://127.0.0.1:{port}"
    for path in ("/noah/", "/"):
        assert b'"/noah/static/main-vuetify.js' in get(url, path, **{"X-Script-Name": "/x"}).read()
    assert get(url, "/noah/_solara/cdn/left-pad@1.0.0/index.js").status == 403
    assert "add --token" in log.read_text()  # it has answered, so it has printed all


def test_a_url_that_is_none_is_refused(capsys):
    assert main(["dashboard", "--url", "class.test"]) == 2
    assert "--url: must be as https://example.org/noah" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("origin", "host", "listening", "more", "is_refused"),
    [
        ("127.0.0.1:8765", "127.0.0.1:8765", "127.0.0.1", {}, False),
        ("localhost:8765", "localhost:8765", "127.0.0.1", {}, False),
        ("[::1]:8765", "[::1]:8765", "::1", {}, False),
        ("lectern.test:8765", "lectern.test:8765", "192.0.2.1", {}, False),
        ("class.test", "127.0.0.1:8765", "127.0.0.1", {}, False),
        ("proxy.test", "127.0.0.1:8765", "127.0.0.1", {"x-forwarded-host": "proxy.test"}, False),
        ("proxy.test", "proxy.test", "127.0.0.1", {"x-forwarded-for": "192.0.2.7"}, False),
        ("other.test", "proxy.test", "127.0.0.1", {"x-forwarded-host": "proxy.test"}, True),
        ("other.test", "127.0.0.1:8765", "127.0.0.1", {}, True),
        ("", "127.0.0.1:8765", "127.0.0.1", {}, True),
        ("rebound.test:8765", "rebound.test:8765", "127.0.0.1", {}, True),
    ],
)
def test_only_the_dashboards_own_page_may_connect(origin, host, listening, more, is_refused):
    headers = {"host": host, "origin": f"http://{origin}" if origin else "null"} | more
    scope = {"type": "websocket", "path": "/", "server": (listening, 8765)}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    assert ("--url" in Access(url="http://class.test").objection(Request(scope))) == is_refused
