"""Holds the real server to its OpenAPI document, and to the examples in docs/api.md."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import jsonschema
import pytest
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/siembra"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.fixture
def site(tmp_path):
    command = [BINARY, "--listen", "127.0.0.1:0", "--no-rate-limit"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
        yield next(filter(None, found))[0]
        server.kill()


def ask(url, body=None):
    return json.load(urlopen(url, None if body is None else json.dumps(body).encode()))


def example(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]


def play_south(site, room, check=lambda schema, message: None):
    """Plays to the end, with a swap, a claim and some talk where there can be any."""
    with connect(f"{site.replace('http', 'ws')}/api/rooms/{room['id']}/ws") as socket:

        def send(**message):
            check("ClientMessage", message)
            socket.send(json.dumps(message))

        send(type="hello", token=room["token"])
        send(type="ping")
        send(type="answer", kind="draw", accept=True)
        while True:
            message = json.loads(socket.recv(timeout=45))
            check("ServerMessage", message)
            state = message.get("state")
            if state and state["result"]:
                return state
            if state and state["legal"] and state["board"]["turn"] in room["seats"]:
                if state["swappable"]:
                    send(type="swap", turn_id=state["turn_id"])
                elif state["claimable"]:
                    send(type="claim", turn_id=state["turn_id"], pit=state["claimable"][0])
                else:
                    send(type="move", turn_id=state["turn_id"], pit=state["legal"][0])
                if "move" in message:
                    send(type="chat", phrase="oops")


def test_the_curl_start_makes_a_room(site):
    script = example("sh").replace("curl -s", "echo; curl -sf")
    printed = subprocess.check_output(["bash", "-ec", script], env=os.environ | {"SITE": site}, text=True)
    games, played, room = map(json.loads, printed.strip().splitlines())
    assert (games["games"][0]["name"], played["total"], room["seats"]) == ("kalah", 2, ["south"])


def test_the_python_bot_plays_every_game_and_each_message_fits_its_schema(site):
    components = ask(f"{site}/api/openapi.json")["components"]
    validators = {
        name: jsonschema.Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": components})
        for name in ("ClientMessage", "ServerMessage")
    }
    wanted = {"rounds": 1, "claim": "manual", "pie": True}
    for game in ask(f"{site}/api/games")["games"]:
        options = {option["name"]: wanted.get(option["name"], option["default"]) for option in game["options"]}
        settings = {"game": game["name"], "options": options, "first": "north", "clock": {"minutes": 30}}
        room = ask(f"{site}/api/rooms", settings)
        with subprocess.Popen([sys.executable, "-c", example("python"), room["url"]], stdout=subprocess.PIPE) as bot:
            state = play_south(site, room, lambda name, message: validators[name].validate(message))
            assert bot.stdout.read().decode() == f"{state['result']['winner'] or 'nobody'} wins\n"


@pytest.mark.parametrize("is_over", [False, True])
def test_schemathesis_finds_nothing(site, tmp_path, is_over):
    room = ask(f"{site}/api/rooms", {"game": "kalah", "mode": "local" if is_over else "online"})
    if is_over:
        play_south(site, room)
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{room["id"]}"\n')
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site}/api/openapi.json"]
    command += ["--seed=1", "--max-examples=15", "--phases=coverage,fuzzing", f"--checks={CHECKS}"]
    # A finished game matters only to a room's own routes.
    command += ["--include-path-regex={id}"] if is_over else []
    subprocess.run(command, cwd=tmp_path, check=True)
