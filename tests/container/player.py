"""Two players at one Kalah board, over the public API."""

import json
import urllib.request

import websocket
from engine import LOOPBACK, PATIENCE

MOST_MOVES = 500
RESTARTING = 1012

# Debian 12's release of the library is older than its support for this close code.
websocket._abnf.VALID_CLOSE_STATUS += (RESTARTING,)


def fetch(port: int, path: str, body: dict | None = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"http://{LOOPBACK}:{port}{path}", data, {"Content-Type": "application/json"})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=PATIENCE) as answer:
        return answer.read()


def receive(socket: websocket.WebSocket, kind: str) -> dict:
    while True:
        message = json.loads(socket.recv())
        assert message["type"] != "error", message
        if message["type"] == kind:
            return message


class Table:
    def __init__(self, port: int) -> None:
        room = json.loads(fetch(port, "/api/rooms", {"game": "kalah"}))
        self.path = f"/api/rooms/{room['id']}"
        guest = json.loads(fetch(port, f"{self.path}/seats", {}))
        self.tokens = {"south": room["token"], "north": guest["token"]}
        self.sockets: dict[str, websocket.WebSocket] = {}
        self.state: dict = {}

    def sit(self, port: int) -> None:
        """Connects both players, who must find their seats and the game as they left it."""
        for side, token in self.tokens.items():
            url = f"ws://{LOOPBACK}:{port}{self.path}/ws"
            socket = self.sockets[side] = websocket.create_connection(url, PATIENCE, http_no_proxy=[LOOPBACK])
            socket.send(json.dumps({"type": "hello", "token": token}))
            welcome = receive(socket, "welcome")
            assert welcome["seats"] == [side], welcome
            assert not self.state or welcome["state"] == self.state, (welcome["state"], self.state)
            self.state = welcome["state"]

    def play(self, moves: int) -> None:
        for _ in range(moves):
            if self.state["status"] == "finished":
                return
            move = {"type": "move", "turn_id": self.state["turn_id"], "pit": self.state["legal"][-1]}
            self.sockets[self.state["board"]["turn"]].send(json.dumps(move))
            south, north = (receive(socket, "update")["state"] for socket in self.sockets.values())
            assert south == north and south["ply"] == self.state["ply"] + 1, (south, north)
            self.state = south

    def finish(self) -> None:
        self.play(MOST_MOVES)
        assert self.state["status"] == "finished", self.state
        assert sum(self.state["board"]["stores"].values()) == 48, self.state

    def close_codes(self) -> list[int]:
        codes = []
        for socket in self.sockets.values():
            while (frame := socket.recv_data())[0] != websocket.ABNF.OPCODE_CLOSE:
                pass
            codes.append(int.from_bytes(frame[1][:2], "big"))
            socket.shutdown()
        return codes
