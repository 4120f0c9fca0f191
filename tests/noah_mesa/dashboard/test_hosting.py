"""Who gets in, and what they may send. Every server here is one that the test has started."""

import json
import shutil
import socket
import struct
import sys
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from select import select
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from starlette.requests import HTTPConnection as Request
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from noah_mesa.cli import main
from noah_mesa.dashboard.hosting import routes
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
def test_a_message_that_names_code_runs_nothing(serve, tmp_path, monkeypatch, command):
    log, marker = tmp_path / "log", tmp_path / "ran"
    (tmp_path / "marking.py").write_text(f"open({str(marker)!r}, 'w').close()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    url = serve(*COMMANDS[command], cwd=ROOT, stderr=log.open("w"))
    address = f"ws://127.0.0.1:{urlsplit(url).port}{SOCKET}&token={url.token}"
    with connect(address, proxy=None, max_size=None) as page:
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
        to("c", method="run", args={"path": "/", "themes": {"light": {}, "dark": {"colors": {}}}}),
        to("c", method="evict"),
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


@pytest.mark.parametrize("command", COMMANDS)
def test_the_door_is_shut_with_no_flag_given(serve, tmp_path, monkeypatch, command):
    for file in ("clone/x", "public/notes.css", "assets/notes.css", "assets/custom.js"):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text("private words")
    shutil.copy(ROOT / "app.py", tmp_path / "clone")
    scripts = tmp_path / "cdn"  # a copy, in case that the server deletes any
    for file in filter(None, map(routes.script_at, routes._scripts())):
        copy = scripts / file.relative_to(Path(sys.prefix, "share", "solara", "cdn"))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    (scripts / "echarts@5.4.0/package.json").touch()
    installed = set(scripts.rglob("*"))
    monkeypatch.setenv("SOLARA_ASSETS_PROXY_CACHE_DIR", str(scripts))

    with socket.create_server(("127.0.0.1", 0)) as internet:
        monkeypatch.setenv("SOLARA_ASSETS_CDN", f"http://127.0.0.1:{internet.getsockname()[1]}/")
        url = serve(*COMMANDS[command], cwd=tmp_path / "clone")
        for path in ("/", "/?token=", f"/?token={url.token[:-1]}", "/?token=%C3%A9", "/readyz"):
            assert get(url, path).status == 403
        assert b"Ask whoever started this dashboard" in get(url).read()
        with pytest.raises(InvalidStatus, match="403"):
            connect(url.replace("http", "ws") + SOCKET, proxy=None)

        ask = partial(get, url, Authorization=f"token {url.token}")
        page = ask("/")
        assert (page.status, b"private words" in page.read()) == (200, False)
        assert page.headers["Content-Security-Policy"] == "frame-ancestors 'self'"
        assert ask("/", Host="rebound.test").status == 403
        assert ask("/_solara/cdn/requirejs@2.3.6/require.js").status == 200
        others = ["echarts@5.4.0/dist", "echarts@5.4.0/", "echarts@5.4.0/package.json"]
        others += ["echarts@5.4.0/missing.js", "left-pad@1.0.0/index.js", "../cdn/requirejs@2.3.6"]
        paths = [
            f"{start}/{name}" for name in others for start in ("/_solara/cdn", "//_solara/cdn")
        ]
        for path in [*paths, "/static/public/notes.css", "/static/assets/notes.css", "/resourcez"]:
            assert ask(path).status == 404, path
        assert select([internet], [], [], 0)[0] == []
    assert set(scripts.rglob("*")) == installed


@pytest.mark.skipif(sys.platform == "win32", reason="its browser is a shell script")
@pytest.mark.parametrize("command", COMMANDS)
def test_the_browser_that_it_opens_has_the_token(serve, until, tmp_path, monkeypatch, command):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened')
    browser.chmod(0o700)
    (opened := tmp_path / "opened").touch()
    monkeypatch.setenv("BROWSER", str(browser))
    url = serve(*(word for word in COMMANDS[command] if word != "--no-open"), cwd=ROOT)
    assert until(opened.read_text).split() == [f"{url}/?token={url.token}"]


def test_a_bookmark_and_its_experiments_outlast_a_restart(serve, open_tab, tmp_path):
    first = serve(*COMMANDS["noah"], cwd=tmp_path)
    tab = open_tab(first, "&view=explore", showing="Run experiment")
    tab.type("First values", "1,2")
    tab.type("Number of seeds", "2")
    tab.click("Run experiment")
    tab.shows("4 of 4 runs")
    expect(tab.button("Run experiment")).to_be_enabled()
    bookmark = tab.url
    assert first.token not in bookmark
    tab.select("Model", "organisms")
    tab.wait_for_url("**model=organisms&seed*")
    tab.select("Model", "")
    tab.wait_for_url("**helpers=*")
    tab.click("Explore")
    tab.shows("4 of 4 runs")
    tab.goto("about:blank")

    first.process.kill()
    first.process.wait()
    again = serve(*COMMANDS["noah"], f"--port={urlsplit(first).port}", cwd=tmp_path)
    assert get(again, f"/?token={first.token}").status == 403
    tab.goto(bookmark)
    tab.shows("4 of 4 runs")
    assert len(tab.table("runs")) == 4

    cookies = "; ".join(f"{one['name']}={one['value']}" for one in tab.context.cookies())
    other = serve(*COMMANDS["noah"], cwd=tmp_path)
    cookies += "; " + cookies.replace(str(urlsplit(again).port), str(urlsplit(other).port))
    assert [get(url, Cookie=cookies).status for url in (again, other)] == [200, 403]


def test_behind_a_proxy_the_page_names_its_files_under_the_public_path(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = "noah_mesa", "dashboard", f"--port={port}", "--no-open", "--url=http://class.test/noah/"
    log = tmp_path / "log"
    assert (
        serve(*words, "--no-token", cwd=tmp_path, stderr=log.open("w")) == "http://class.test/noah"
    )
    url = f"http://127.0.0.1:{port}"
    for path in ("/noah/", "/"):
        assert b'"/noah/_solara/cdn/requirejs@' in get(url, path, **{"X-Script-Name": "/x"}).read()
    assert get(url, "/noah/_solara/cdn/left-pad@1.0.0/index.js").status == 404
    assert "with --no-token" in log.read_text()  # it has answered, so it has printed all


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
        ("rebound.test:8765", "rebound.test:8765", "192.0.2.1", {}, True),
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
    scope["query_string"] = b"token=t"
    access = Access("t", "http://class.test", frozenset(["lectern.test"]), "cookie", "c")
    assert ("--url" in access.objection(Request(scope))) == is_refused


def test_without_a_token_a_forged_proxy_does_not_excuse_another_host():
    headers = [(b"host", b"rebound.test"), (b"x-forwarded-host", b"rebound.test")]
    assert "--url" in Access().objection(Request({"type": "http", "headers": headers}))


def test_the_page_plays_on_after_its_socket_was_cut(serve, open_tab, tmp_path):
    """Each version of Solara has its own way back, with messages that the guard must pass."""
    log = tmp_path / "log"
    words = "noah_mesa", "dashboard", "--port=0", "--no-open"
    tab = open_tab(serve(*words, cwd=tmp_path, stderr=log.open("w")))
    tab.click("Step")
    tab.shows("Turn 1")
    with tab.expect_websocket():
        tab.evaluate("solara.debug.dropConnection()")
    tab.click("Step")
    tab.shows("Turn 2")
    assert "refused" not in log.read_text()
