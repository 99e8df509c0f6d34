"""`ofakind serve` and its options."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from ofakind.cli.main import main
from ofakind.rulings.ruling import Rulings
from ofakind.web import load_games
from ofakind.web.server import running


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]


def test_it_listens_on_loopback_and_says_how_to_let_phones_in(server):
    assert listening(server) == ["127.0.0.1"] and "--lan" in server.log
    assert server.links["host_url"] == f"{server.url}host#key={server.key}"
    assert all(httpx.get(url, trust_env=False).is_success for url in server.links.values())
    assert (server.folder / "server.json").stat().st_mode & 0o077 == 0


def test_lan_listens_everywhere_and_gives_phones_this_computers_address(own_server):
    addresses = [each.address for listed in psutil.net_if_addrs().values() for each in listed]
    try:
        running._lan_address()
    except ValueError:
        pytest.skip("this computer is on no network")
    server = own_server("--lan")
    joined_at = urlsplit(server.links["join_url"]).hostname
    assert listening(server) == ["0.0.0.0"] and joined_at in set(addresses) - {"127.0.0.1"}
    assert server.host(server.first_room).state["house"]["join"] == server.links["join_url"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--port", "70000"], "a port is from"),
        (["--url", "example.org"], "--url should look like"),
        (["--bots", "belief[deals=0]"], "deals"),
        (["--notice", "missing.txt"], "missing.txt"),
        (["--matcher", "lexcal", "--port", "0"], "Did you mean 'lexical'"),
    ],
)
def test_a_wrong_option_is_refused_before_anyone_joins(options, cause, tmp_path, capsys):
    assert main(["serve", "--out", str(tmp_path), *options]) == 2
    assert cause in capsys.readouterr().err


def test_a_port_or_a_folder_that_is_in_use_is_named(server, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--out", str(tmp_path), "--port", str(taken.getsockname()[1])]) == 2
    assert main(["serve", "--out", str(server.folder), "--port", "0"]) == 2
    said = capsys.readouterr().err
    assert "name another with --port" in said and "another server is using it" in said


class Judge(BaseHTTPRequestHandler):
    """An endpoint that says "same" once, and is then broken."""

    def do_POST(self):
        self.server.asked.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        choice = {"message": {"content": '{"1": "same"}'}, "finish_reason": "stop"}
        self.send_response(200 if len(self.server.asked) == 1 else 400)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"model": "tiny", "choices": [choice]}).encode())


def test_a_study_has_fixed_prompts_a_notice_and_a_model_as_judge(
    own_server, saved, write, finish_round
):
    rows = "Seats,Softest\n,Oldest\n,Best\nPets,Big\nPets,Small\nPets,Odd\n"
    study = (
        "--prompts",
        saved(f"category,adjective\n{rows}"),
        "--notice",
        saved("We keep it all.", "n.txt"),
    )
    with HTTPServer(("127.0.0.1", 0), Judge) as endpoint:
        endpoint.asked, spec = (
            [],
            f"url=http://127.0.0.1:{endpoint.server_port},model=tiny,cache=false",
        )
        threading.Thread(target=endpoint.serve_forever, args=(0.01,), daemon=True).start()
        server = own_server(*study, "--judge", spec)
        host, ann, bo, cy = server.table(["Ann", "Bo", "Cy"])
        guest = server.phone(host)
        with pytest.raises(server.Refused, match="notice"):
            guest.do("join", name="Di")
        assert guest.state["notice"] == "We keep it all."
        assert (host.game["chosen"], host.game["rounds"]) == (
            ["Seats", "Softest", "Oldest", "Best"],
            2,
        )

        cards = {ann: "bench/x/y", bo: "settle/x/y", cy: "z/x/y"}
        write(host, cards)
        assert (
            host.at("rest", "vote").game["gained"] == [2, 2, 0] and "Ann" not in endpoint.asked[0]
        )
        assert [r.model for r in Rulings(server.folder / "ofakind-rulings.json")] == ["tiny"]
        (shown,) = cy.at("rest").game["columns"]
        assert shown["model_rulings"] == [{"a": "bench", "b": "settle", "same": True, "space": 0}]
        assert any("the model tiny" in group["reason"] for group in shown["groups"])
        finish_round(host)
        write(host, cards)
        assert host.at("rest", "vote").game["ballot"] and host.game["judge_failed"]
        finish_round(host), host.do("again").do("start")

        write(host, cards)  # the model's ruling is remembered, and a person's beats it
        assert host.at("rest").game["gained"] == [2, 2, 0]
        host.do("appeal", a="bench", b="settle").do("decide", same=False)
        assert host.at("rest", "style").game["gained"] == [0, 0, 0]
        endpoint.shutdown()

    assert list(load_games(server.folder).pairs.by) == ["the host"]
    assert main(["export", str(server.folder), "--out", str(out := server.folder / "data")]) == 0
    assert [r.model for r in Rulings(out / "game-2" / "ofakind-rulings.json")] == ["tiny"]
