// Where seeds come to rest in a hollow.

/** From -1 to 1, on the hollow's long and short axes. */
export interface Spot {
  along: number;
  across: number;
}

/** Half a hollow's size in seeds, and how many cover its floor. */
export interface Shape {
  length: number;
  width: number;
  layer: number;
}

export const PIT: Shape = { length: 1.9, width: 1.3, layer: 13 };
export const STORE: Shape = { length: 5, width: 1.35, layer: 32 };

const TRIES = 40;

/** A number from 0 to 1 that looks random but is the same on every screen. */
export function scatter(key: number): number {
  const wave = Math.sin(key * 12.9898 + 1) * 43758.5453;
  return wave - Math.floor(wave);
}

/**
 * A seed rolls as near to the middle as the others let it. Once the floor is covered, a new layer starts on top. `key`
 * makes each hollow's heap its own.
 */
export function nextSpot(taken: Spot[], { length, width, layer }: Shape, key: number): Spot {
  const neighbours = taken.slice(taken.length - (taken.length % layer));
  let best = { along: 0, across: 0, ease: -Infinity };
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const draw = (key * 211 + taken.length) * TRIES + attempt;
    const radius = Math.sqrt(scatter(draw));
    const angle = scatter(draw + 0.5) * 2 * Math.PI;
    const [along, across] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    const gaps = neighbours.map((spot) => Math.hypot((spot.along - along) * length, (spot.across - across) * width));
    const ease = 6 * Math.min(1.08, ...gaps) - Math.hypot(along * length * 0.6, across * width);
    if (ease > best.ease) best = { along, across, ease };
  }
  return best;
}
