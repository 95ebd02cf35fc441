"""Joins a Siembra tournament by its code, and plays every round. The API is in docs/api.md.

    pip install websockets
    python examples/tournament_bot.py http://localhost:8080 CODE NAME

To carry on in the same place after the bot has stopped, add the token that it printed.
"""

import json
import random
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]
T = TypeVar("T")

# The server says something at least every 25 seconds, so a longer silence is a dead connection.
SILENCE = 35
RETRY = 0.5
MOST_TRIES = 1200
# The errors that trying again can cure.
PASSING = {"rate_limited", "busy", "stopping", "store_unavailable", "server_full", "timeout"}


def choose(state: Json) -> int:
    """The whole strategy: end in the store for another turn, or else sow any pit."""
    into_store = [pit for pit, landing in zip(state["legal"], state["landings"]) if landing["pit"] is None]
    return random.choice(into_store or state["legal"])


def persist(attempt: Callable[[], T]) -> T:
    """Repeats an attempt for as long as the server is away."""
    for _ in range(MOST_TRIES):
        try:
            return attempt()
        except (OSError, HTTPException, WebSocketException, json.JSONDecodeError) as error:
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(RETRY)
    sys.exit("bot: the server has not come back")


def ask(url: str, body: Json | None = None) -> Json:
    try:
        return json.load(urlopen(url, body and json.dumps(body).encode(), SILENCE))
    except HTTPError as answer:
        # A proxy's error is not JSON, and so is tried again.
        error = json.load(answer)["error"]
        if error["code"] in PASSING:
            raise
        sys.exit(f"bot: {error['message']}")


def messages(socket: ClientConnection, token: str) -> Iterator[Json]:
    """Those that have a state. After an error, a new socket's welcome says where things stand."""
    socket.send(json.dumps({"type": "hello", "token": token}))
    while True:
        message = json.loads(socket.recv(SILENCE))
        if message["type"] == "error":
            raise ConnectionError(message["message"])
        if "state" in message:
            yield message


def await_game(tournament: str, token: str, player: int) -> Json | None:
    """Waits until the bot has a game. If no game will come, it gives the tournament's state."""
    with connect(f"ws{tournament[4:]}/ws", max_size=None) as socket:
        for message in messages(socket, token):
            state = message["state"]
            own = next((one for one in state["players"] if one["player"] == player), None)
            if state["status"] == "finished" or not own or own["left"]:
                return state
            # After two forfeits it is not paired until it says hello again.
            if own["resting"] and message["type"] == "update":
                return None
            for game in state["rounds"][0] if state["rounds"] else []:
                if player in (game["south"], game["north"]) and game["watch_id"] and not game["winner"]:
                    return None
    return None


def play(room: str, token: str) -> None:
    seats, answered = [], None
    with connect(f"ws{room[4:]}/ws") as socket:
        for message in messages(socket, token):
            state, seats = message["state"], message.get("seats", seats)
            if state["result"] or not seats:
                return
            # An update does not always mean a new turn.
            if state["board"]["turn"] in seats and state["turn_id"] != answered:
                answered = state["turn_id"]
                socket.send(json.dumps({"type": "move", "turn_id": answered, "pit": choose(state)}))


def main(site: str, code: str, name: str, token: str = "") -> None:
    api = f"{site.rstrip('/')}/api"
    # With a token of our own, joining again after a lost answer gets the same place.
    token = token or secrets.token_hex(16)
    found = persist(lambda: ask(f"{api}/tournament-codes/{quote(code)}"))
    tournament = f"{api}/tournaments/{found['id']}"
    player = persist(lambda: ask(f"{tournament}/players", {"name": name, "token": token}))["player"]
    print(f"{name} is player {player}, with the token {token}", flush=True)

    def step() -> Json | None:
        room = ask(f"{tournament}/game", {"token": token})["room"]
        if room:
            play(f"{api}/rooms/{room}", token)
        return await_game(tournament, token, player)

    while not (state := persist(step)):
        pass
    own = next((one for one in state["players"] if one["player"] == player), None)
    print(f"{name} is ranked {own['rank']}, with {own['points']:g} points" if own else f"{name} was removed")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or not sys.argv[1].startswith("http"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
