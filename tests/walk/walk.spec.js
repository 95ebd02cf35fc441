// Seeded random walks. After each step, every page must show what a fresh load of it shows.
// WALK_SEED chooses the first seed, and WALK_MINUTES keeps on with the following ones for that long.

import { expect, PHONE, shownBoard, test } from "../browser/fixtures.js";
import { send, table } from "../support/players.js";
import { ANYWHERE, diceFor, press, sow } from "./steps.js";
import { expectAsFresh } from "./view.js";

const FIRST_SEED = Number(process.env.WALK_SEED ?? 1);
const MINUTES = Number(process.env.WALK_MINUTES ?? 0);
const STEPS = MINUTES ? 80 : 20;
const DESKTOP = { width: 1280, height: 800 };

/** Games that end soon, one of them after several rounds. */
const GAMES = [
  { game: "kalah", options: { seeds: 3 } },
  { game: "kalah", options: { seeds: 3, pie: true } },
  { game: "oware" },
  {
    game: "pallankuzhi",
    position: {
      pits: { south: [1, 0, 0, 2, 0, 0, 0], north: [0, 0, 1, 0, 0, 1, 0] },
      stores: { south: 30, north: 21 },
      turn: "south",
    },
  },
];

async function arrive(visitor, name, link, viewport = PHONE) {
  const page = await visitor({ viewport });
  await page.clock.install();
  await page.goto(link);
  return { name, page, home: link.split("#")[0], trail: [] };
}

/** Makes one of the menu's offers, if it has any. */
async function offer(reader, { dice }) {
  if (await reader.page.locator("dialog[open]").count()) return "reads on";
  await press(reader, '[data-action="menu"]');
  return `presses ${await press(reader, `dialog[open] [data-action="${dice.pick(["draw", "takeback", "count", "resign"])}"]`)}`;
}

async function roomWalk(server, visitor, dice) {
  const room = await table(server, dice.pick(GAMES));
  const readers = [
    await arrive(visitor, "south", `${room.url}#seat=${room.token}`),
    await arrive(visitor, "north", `${room.url}#seat=${room.north.token}`, { width: 667, height: 375 }),
    await arrive(visitor, "the watcher", room.watch_url, DESKTOP),
  ];
  /** A fresh load could be wrong in the same way, so the page is held to the server too. */
  const check = async ({ name, page, home }) => {
    if (page.url() !== home || (await page.locator(".replay").count())) return;
    const { pits, stores } = (await server.state(room.id)).board;
    expect(await shownBoard(page)).toEqual({ pits, stores });
    expect(await page.locator(".screen[data-seated]").count(), `${name}'s seat`).toBe(name === "the watcher" ? 0 : 1);
  };
  return { readers, check, steps: [[12, sow], [4, offer], ...ANYWHERE] };
}

/** Of its four pupils two have no page, and never move, so that the organiser has games to end. */
async function tournamentWalk(server, visitor, dice) {
  const settings = {
    game: "kalah",
    options: { seeds: 3 },
    name: "Class 5",
    format: "round_robin",
    two_games: dice.below(2) > 0,
  };
  const { id, token, url, watch_url } = await send(server, "POST", "tournaments", settings);
  const readers = [
    await arrive(visitor, "the organiser", `${url}#organiser=${token}`, DESKTOP),
    await arrive(visitor, "the wall", watch_url, DESKTOP),
  ];
  for (const name of ["Ana", "Ben", "Chitra", "Dana"]) {
    const pupil = await send(server, "POST", `tournaments/${id}/players`, { name });
    if (readers.length < 4) readers.push(await arrive(visitor, name, `${url}#seat=${pupil.token}`));
  }
  const [organiser] = readers;
  const lead = async () => {
    if (organiser.page.url() !== organiser.home) await organiser.page.goto(organiser.home);
    const [games] = (await send(server, "GET", `tournaments/${id}`)).rounds.slice(-1);
    const game = games?.find(({ winner, watch_id }) => !winner && watch_id);
    const isAsking = await organiser.page.locator("dialog[open]").count();
    const next = isAsking
      ? 'dialog[open] :is([data-action="draw"], [data-action="confirm"])'
      : game
        ? `[data-tile="${game.number}"] [data-action="decide"]`
        : '[data-action="start"]';
    return `sees the organiser press ${await press(organiser, next)}`;
  };
  const check = async ({ name, page, home }) => {
    if (page.url().split("?")[0] !== home || name === "the wall") return;
    expect(await page.locator(name === "the organiser" ? ".desk" : "[data-own]").count(), `${name}'s place`).toBe(1);
  };
  return { readers, check, steps: [[8, sow], [3, offer], [12, lead], ...ANYWHERE] };
}

/** A tournament takes its players to their boards and back, which can cut a step short. */
function unlessTakenElsewhere(error) {
  if (!error.message.includes("Execution context was destroyed")) throw error;
  return "is taken elsewhere";
}

async function walk(seed, begin, server, visitor) {
  const dice = diceFor(seed);
  const { readers, check, steps } = await begin(server, visitor, dice);
  const weighted = steps.flatMap(([weight, step]) => Array(2 * weight).fill(step));
  const story = [];
  try {
    for (let count = 0; count <= STEPS; count++) {
      const reader = dice.pick(readers);
      const step = async () => dice.pick(weighted)(reader, { server, dice, readers });
      if (count > 0) story.push(`${reader.name} ${await step().catch(unlessTakenElsewhere)}`);
      await Promise.all(readers.map(expectAsFresh));
      for (const one of readers) await expect(() => check(one)).toPass({ timeout: 20_000 });
    }
  } catch (error) {
    console.log(`The walk from seed ${seed}:\n${story.join("\n")}`);
    throw error;
  }
  for (const { page } of readers) await page.context().close();
}

for (const [kind, begin] of Object.entries({ room: roomWalk, tournament: tournamentWalk })) {
  test(`on a walk through a ${kind}, every page shows what a fresh load shows`, async ({ server, visitor }) => {
    const end = Date.now() + MINUTES * 60_000;
    test.setTimeout(MINUTES * 60_000 + STEPS * 15_000);
    let seed = FIRST_SEED;
    do {
      await walk(seed, begin, server, visitor);
      console.log(`${STEPS} steps through a ${kind} from seed ${seed++}`);
    } while (Date.now() < end);
  });
}
