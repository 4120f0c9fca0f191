import socket
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest

from noah_mesa.cli import main


def test_it_listens_on_loopback_alone(serve, tmp_path):
    url = serve("noah_mesa", "dashboard", "--port", "0", "--no-open", cwd=tmp_path)
    port = urlsplit(url).port
    addresses = [c.laddr for child in psutil.Process().children() for c in child.net_connections()]
    assert {address.ip for address in addresses if address.port == port} == {"127.0.0.1"}


def test_a_busy_port_gets_a_clear_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["dashboard", "--port", str(port), "--no-open"]) == 2
    assert f"port {port} is in use" in capsys.readouterr().err


def test_an_impossible_port_is_refused(capsys):
    assert main(["dashboard", "--port", "70000"]) == 2
    assert "--port: must be a whole number from 0 to 65,535" in capsys.readouterr().err


def test_a_missing_strategy_file_is_refused_before_serving(capsys, tmp_path):
    assert main(["dashboard", "--port", "0", "--strategy", str(tmp_path / "gone.py")]) == 2
    assert "gone.py: cannot be read" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_host_chooses_the_address(serve, tmp_path):
    words = "--host", "127.0.0.2", "--port", "0", "--no-open"
    assert urlsplit(serve("noah_mesa", "dashboard", *words, cwd=tmp_path)).hostname == "127.0.0.2"


def test_without_the_assets_as_on_windows_it_fetches_a_few_short_names_as_it_starts(
    serve, open_tab, tmp_path, monkeypatch
):
    assets = Path(sys.prefix, "share", "solara", "cdn")
    handler = partial(SimpleHTTPRequestHandler, directory=assets)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as source:
        Thread(target=source.serve_forever, daemon=True).start()
        monkeypatch.setenv("SOLARA_ASSETS_CDN", f"http://127.0.0.1:{source.server_port}/")
        monkeypatch.setenv("SOLARA_ASSETS_PROXY_CACHE_DIR", str(tmp_path / "cdn"))
        url = serve("noah_mesa", "dashboard", "--port", "0", "--no-open", cwd=tmp_path)
        source.shutdown()
    open_tab(url).click("Step")
    kept = [file.relative_to(tmp_path) for file in tmp_path.glob("cdn/**/*") if file.is_file()]
    assert 0 < max(len(f"share/solara/{file}") for file in kept) < 160
    for file in kept:
        served = urlopen(f"{url}/_solara/{file.as_posix()}?token={url.token}").read()
        assert served == (tmp_path / file).read_bytes()
