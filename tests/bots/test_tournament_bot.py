"""The example bots play a tournament that runs by itself."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen

import pytest
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/siembra"
PATIENCE = 180


@pytest.fixture
def run(tmp_path):
    """Starts a program, which ends with the test."""
    with ExitStack() as started:

        def start(*command):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            process = started.enter_context(subprocess.Popen(command, cwd=tmp_path, text=True, **pipes))
            started.callback(process.kill)
            return process

        yield start


def serve(run, address="127.0.0.1:0"):
    server = run(BINARY, "--listen", address)
    found = (re.search(r"http://(127\.0\.0\.1:\d+)", line) for line in server.stdout)
    return server, next(filter(None, found))[1]


def bot(run, address, code, name):
    return run(sys.executable, ROOT / "examples/tournament_bot.py", f"http://{address}", code, name)


def ask(url, body=None):
    return json.load(urlopen(url, body and json.dumps(body).encode()))


def test_they_play_to_the_end_through_a_kill_with_one_dead_from_the_start(run):
    server, address = serve(run)
    settings = {"game": "kalah", "rounds": 4, "break_seconds": 1, "clock": {"minutes": 0.1, "increment": 1}}
    made = ask(f"http://{address}/api/tournaments", settings)
    api = f"{address}/api/tournaments/{made['id']}"
    bots = {}
    for name in ["Dead", "Ana", "Bo", "Cy", "Di", "Ed"]:
        bots[name] = bot(run, address, made["code"].lower(), name)
        assert bots[name].stdout.readline().startswith(f"{name} is player {len(bots)}, with the token ")
    bots.pop("Dead").kill()

    with connect(f"ws://{api}/ws") as wall:
        wall.send(json.dumps({"type": "hello"}))
        ask(f"http://{api}/rounds", {"token": made["token"], "round": 1})
        while json.loads(wall.recv(PATIENCE)).get("state", {}).get("round") != 2:
            pass
        server.kill()
    server.wait()
    serve(run, address)

    said = {name: one.communicate(timeout=PATIENCE) for name, one in bots.items()}
    assert [one.returncode for one in bots.values()] == [0] * 5, said
    assert any("Trying again" in errors for _, errors in said.values())
    state = ask(f"http://{api}")
    assert (state["status"], len(state["rounds"])) == ("finished", 4)
    for player in state["players"]:
        if player["name"] != "Dead":
            told = f"{player['name']} is ranked {player['rank']}, with {player['points']:g} points\n"
            assert said[player["name"]][0] == told

    games = [(number, game) for number, games in enumerate(state["rounds"], 1) for game in games]
    of_the_dead = [(number, game["outcome"]) for number, game in games if 1 in (game["south"], game["north"])]
    assert of_the_dead == [(1, "forfeited"), (2, "forfeited")]
    others = [game["outcome"] for _, game in games if 1 not in (game["south"], game["north"])]
    assert sorted(others) == ["bye"] * 2 + ["played"] * 8


def test_it_says_why_it_cannot_play(run):
    _, address = serve(run)
    assert bot(run, address, "CDFHJK", "Ana").communicate(timeout=PATIENCE)[1] == "bot: no tournament has this code\n"
