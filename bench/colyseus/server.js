// Kalah on Colyseus, in memory, in its two styles: `schema` patches a state, and `broadcast` sends it whole.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { OVER, sow, start } from "./kalah.js";

/** Each move is patched at once, so the timer is only a cost. `null` would start a faster one for the room's clock. */
const PATCH_INTERVAL_MS = 3_600_000;

const State = schema({ holes: t.array("uint8"), turn: t.uint8(), turnId: t.uint32(), pit: t.uint8() }, "State");

/** The first two to join are south and north, and the rest watch. */
class BroadcastRoom extends Room {
  patchRate = PATCH_INTERVAL_MS;
  /** @type {string[]} */
  seats = [];
  opener = 0;
  /** @type {import("./kalah.js").Game} */
  game = { holes: [], turn: 0, turnId: 0, pit: 0 };

  onCreate() {
    start(this.game, this.opener);
    this.onMessage("move", (client, { turnId, pit }) => {
      const mayMove = this.seats[this.game.turn] === client.sessionId && turnId === this.game.turnId;
      if (mayMove && sow(this.game, pit)) this.tell();
      else client.error(400, "illegal move");
    });
    this.onMessage("rematch", (client) => {
      if (this.game.turn !== OVER || !this.seats.includes(client.sessionId)) return client.error(400, "no rematch");
      this.opener = 1 - this.opener;
      start(this.game, this.opener);
      this.tell();
    });
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    if (this.seats.length < 2) this.seats.push(client.sessionId);
    this.welcome(client);
  }

  /** @param {import("@colyseus/core").Client} client */
  welcome(client) {
    client.send("update", this.game);
  }

  tell() {
    this.broadcast("update", this.game);
  }
}

class SchemaRoom extends BroadcastRoom {
  onCreate() {
    this.state = new State({ turn: 0, turnId: 0, pit: 0 });
    this.game = /** @type {any} */ (this.state);
    super.onCreate();
    // Otherwise the first move's patch would repeat the whole start.
    this.broadcastPatch();
  }

  /** Colyseus sends a newcomer the state by itself. */
  welcome() {}

  tell() {
    this.broadcastPatch();
  }
}

/** @param {import("@colyseus/core").Transport} transport */
export async function serve(transport) {
  const server = new Server({ transport, greet: false });
  server.define("schema", SchemaRoom);
  server.define("broadcast", BroadcastRoom);
  await server.listen(0, "127.0.0.1", 4096);
}
