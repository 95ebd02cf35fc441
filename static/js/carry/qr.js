// A QR code for a private link, which must not go to the server to be drawn. It has one size: version 5, level L,
// mask 0.

const SIZE = 37;
const DATA_BYTES = 108;
const CHECK_BYTES = 26;
const FORMAT = 0b111011111000100;

/** @type {(a: number, b: number) => number} in the field of 256 elements that the standard names */
const times = (a, b) => (b === 0 ? 0 : (b & 1 ? a : 0) ^ times((a << 1) ^ (a & 0x80 ? 0x11d : 0), b >> 1));

/** @param {Uint8Array} text */
function codewords(text) {
  // Four bits say "bytes", so everything after them lies half a byte along.
  const shifted = [4, text.length, ...text, 0];
  const data = shifted.slice(1).map((byte, at) => ((shifted[at] & 15) << 4) | (byte >> 4));
  for (let pad = 0; data.length < DATA_BYTES; pad++) data.push(pad % 2 ? 0x11 : 0xec);

  let divisor = [1];
  for (let root = 1; divisor.length <= CHECK_BYTES; root = times(root, 2)) {
    divisor = [...divisor, 0].map((term, at, terms) => term ^ times(terms[at - 1] ?? 0, root));
  }
  const check = data.reduce(
    ([first, ...rest], byte) => [...rest, 0].map((term, at) => term ^ times(divisor[at + 1], first ^ byte)),
    Array(CHECK_BYTES).fill(0),
  );
  return [...data, ...check];
}

/** @returns {Map<number, boolean>} the modules that every code has, by their place in reading order */
function fixedModules() {
  const modules = new Map();
  /** @type {(x: number, y: number, isDark: unknown) => unknown} */
  const set = (x, y, isDark) => Math.min(x, y) >= 0 && Math.max(x, y) < SIZE && modules.set(y * SIZE + x, !!isDark);
  /** @type {(x: number, y: number, rings: number[]) => void} */
  const target = (x, y, rings) => {
    const reach = rings.length - 1;
    for (let across = -reach; across <= reach; across++) {
      for (let down = -reach; down <= reach; down++) {
        set(x + across, y + down, rings[Math.max(Math.abs(across), Math.abs(down))]);
      }
    }
  };
  for (let at = 0; at < SIZE; at++) {
    set(6, at, at % 2 === 0);
    set(at, 6, at % 2 === 0);
  }
  for (const [x, y] of [
    [3, 3],
    [SIZE - 4, 3],
    [3, SIZE - 4],
  ])
    target(x, y, [1, 1, 0, 1, 0]);
  target(SIZE - 7, SIZE - 7, [1, 0, 1]);
  for (let bit = 0; bit < 15; bit++) {
    const isDark = (FORMAT >> bit) & 1;
    if (bit < 8) set(8, bit < 6 ? bit : bit + 1, isDark);
    else set(bit === 8 ? 7 : 14 - bit, 8, isDark);
    if (bit < 8) set(SIZE - 1 - bit, 8, isDark);
    else set(8, SIZE - 15 + bit, isDark);
  }
  set(8, SIZE - 8, true);
  return modules;
}

/**
 * @param {string} link
 * @returns {string | null} a picture's address, unless the link is too long
 */
export function qrPicture(link) {
  const text = new TextEncoder().encode(link);
  if (text.length > DATA_BYTES - 2) return null;
  const [bytes, modules] = [codewords(text), fixedModules()];
  let bit = 0;
  // The bits run up and down two columns at a time, from the right, and step over the timing column.
  for (let pair = 0; pair < (SIZE - 1) / 2; pair++) {
    const right = SIZE - 1 - 2 * pair - (2 * pair >= SIZE - 7 ? 1 : 0);
    for (let step = 0; step < 2 * SIZE; step++) {
      const [x, y] = [right - (step % 2), pair % 2 ? step >> 1 : SIZE - 1 - (step >> 1)];
      if (modules.has(y * SIZE + x)) continue;
      modules.set(y * SIZE + x, (((bytes[bit >> 3] ?? 0) >> (7 - (bit % 8))) & 1) === (x + y) % 2);
      bit++;
    }
  }
  const squares = [...modules].map(([at, isDark]) => (isDark ? `M${at % SIZE} ${Math.floor(at / SIZE)}h1v1h-1z` : ""));
  const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 ${SIZE + 8} ${SIZE + 8}" shape-rendering="crispEdges"`;
  return `data:image/svg+xml,${encodeURIComponent(`<svg ${frame}><path d="${squares.join("")}"/></svg>`)}`;
}
