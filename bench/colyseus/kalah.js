// Kalah under its default rules, with four seeds a pit.

/**
 * @typedef {object} Game
 * @property {number[]} holes South's pits and store, then north's.
 * @property {number} turn 0 for south, 1 for north, or `OVER`.
 * @property {number} turnId Rises whenever the board changes.
 * @property {number} pit The last one sown.
 */

export const OVER = 2;

/**
 * @param {Game} game
 * @param {number} opener
 */
export function start(game, opener) {
  for (let hole = 0; hole < 14; hole++) game.holes[hole] = hole % 7 === 6 ? 0 : 4;
  game.turn = opener;
  game.turnId += 1;
}

/**
 * Says whether the move was legal.
 * @param {Game} game
 * @param {number} pit
 */
export function sow(game, pit) {
  const { holes, turn } = game;
  const [first, store] = [turn * 7, turn * 7 + 6];
  if (!Number.isInteger(pit) || pit < 0 || pit > 5 || !holes[first + pit]) return false;

  let hole = first + pit;
  let hand = holes[hole];
  holes[hole] = 0;
  while (hand > 0) {
    hole = (hole + 1) % 14;
    if (hole === (store + 7) % 14) continue;
    holes[hole] += 1;
    hand -= 1;
  }
  if (hole >= first && hole < store && holes[hole] === 1 && holes[12 - hole] > 0) {
    holes[store] += holes[12 - hole] + 1;
    holes[hole] = 0;
    holes[12 - hole] = 0;
  }
  if (isEmpty(holes, 0) || isEmpty(holes, 7)) sweep(game);
  else if (hole !== store) game.turn = 1 - turn;
  game.pit = pit;
  game.turnId += 1;
  return true;
}

/**
 * @param {number[]} holes
 * @param {number} first
 */
function isEmpty(holes, first) {
  for (let hole = first; hole < first + 6; hole++) if (holes[hole] > 0) return false;
  return true;
}

/** @param {Game} game */
function sweep(game) {
  for (let hole = 0; hole < 13; hole++) {
    if (hole === 6) continue;
    game.holes[hole < 6 ? 6 : 13] += game.holes[hole];
    game.holes[hole] = 0;
  }
  game.turn = OVER;
}
