import socket
from urllib.parse import urlsplit

import psutil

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
