// Takes the free seat of a Siembra room and plays one game, whichever game it is. The API is in docs/api.md.
//
//     node examples/bot.js http://localhost:8080/r/ROOM
//
// Node.js 20 needs --experimental-websocket before the file's name. A link with #seat=TOKEN plays that seat.

/**
 * @typedef {object} State The part of a room's state that this bot reads.
 * @property {number} turn_id
 * @property {{turn: string | null, stores: Record<string, number>}} board
 * @property {number[]} legal
 * @property {number[]} claimable
 * @property {{pit: number | null}[]} landings
 * @property {{winner: string | null, reason: string} | null} result
 */

/** The server says something at least every 25 s, so a longer silence is a dead connection. */
const SILENCE_MS = 35_000;
const RETRY_MS = 500;
const MOST_TRIES = 600;
/** Errors that trying again cannot cure. */
const FINAL = ["room_not_found", "room_damaged", "room_full", "watch_only", "bad_token", "illegal_move"];

/**
 * The whole strategy: claim a four, or end in the store for another turn, or sow any pit.
 * @param {State} state
 */
function choose({ claimable, legal, landings }) {
  if (claimable.length > 0) return { type: "claim", pit: claimable[0] };
  const intoStore = legal.find((_, index) => landings[index].pit === null);
  return { type: "move", pit: intoStore ?? legal[Math.floor(Math.random() * legal.length)] };
}

/**
 * Repeats an attempt until it gives something.
 * @template T
 * @param {() => Promise<T | undefined>} attempt
 */
async function persist(attempt) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const outcome = await attempt();
    if (outcome) return outcome;
    console.error("No answer from the server. Trying again.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  throw new Error(`gave up after ${MOST_TRIES} tries`);
}

/**
 * Gives nothing while the server is away. Only its own error is final: a proxy's 404 or 502 is not.
 * @param {string} url
 * @param {object} [body]
 */
async function ask(url, body) {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(url, { ...post, signal: AbortSignal.timeout(SILENCE_MS) })
    .then((response) => response.json())
    .catch(() => undefined);
  if (FINAL.includes(answer?.error?.code)) throw new Error(answer.error.message);
  return answer?.error ? undefined : answer;
}

/**
 * Plays over one socket. Gives the last state of the game, or nothing if the socket is lost first.
 * @param {string} room The room's address in the API.
 * @param {string} token
 * @returns {Promise<State | undefined>}
 */
async function play(room, token) {
  // A socket that fails to open does not say why, so ask first whether the room is there.
  if (!(await ask(room))) return undefined;
  const socket = new WebSocket(`${room.replace(/^http/, "ws")}/ws`);
  /** @type {string[]} */
  let seats = [];
  let answered = -1;
  let watchdog = 0;
  return new Promise((resolve, reject) => {
    const lost = () => resolve(undefined);
    watchdog = setTimeout(lost, SILENCE_MS);
    socket.onclose = socket.onerror = lost;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token }));
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(lost, SILENCE_MS);
      const message = JSON.parse(data);
      // After a refusal such as stale_turn, a new socket's welcome says where the game stands.
      if (message.type === "error") return FINAL.includes(message.code) ? reject(new Error(message.message)) : lost();
      if (message.type === "welcome") seats = message.seats;
      if (seats.length === 0 && message.type === "welcome") return reject(new Error("the seat was freed"));
      /** @type {State | undefined} */
      const state = message.state;
      if (state?.result) return resolve(state);
      // Chat and offers send updates too, with the same turn_id.
      if (!state?.legal.length || !seats.includes(state.board.turn ?? "") || state.turn_id === answered) return;
      answered = state.turn_id;
      socket.send(JSON.stringify({ ...choose(state), turn_id: answered }));
    };
  }).finally(() => {
    clearTimeout(watchdog);
    socket.close();
  });
}

/** @param {string} link */
async function main(link) {
  const [, site, id, given] = link.match(/^(https?:\/\/.+)\/r\/([\w-]+)(?:#seat=(\w+))?$/) ?? [];
  if (!id) throw new Error("give a room's link, such as http://localhost:8080/r/ROOM");
  if (!globalThis.WebSocket) throw new Error("use Node.js 22 or later, or add --experimental-websocket");
  const room = `${site}/api/rooms/${id}`;
  // With a token of our own, asking again after a lost answer gets the same seat.
  const token = given ?? crypto.randomUUID().replaceAll("-", "");
  if (!given) await persist(() => ask(`${room}/seats`, { token, name: "Example bot" }));
  const { result, board } = await persist(() => play(room, token));
  console.log(`${result?.winner ?? "nobody"} wins (${result?.reason}), ${board.stores.south} to ${board.stores.north}`);
}

/** @type {{argv: string[], exit(code: number): never}} */
const node = Reflect.get(globalThis, "process");
main(node.argv[2] ?? "").catch((error) => {
  console.error(`bot: ${error.message}`);
  node.exit(1);
});
