// Seeds in the air. Only transforms are animated, which a browser can do without layout or paint.

import type { Hollow } from "./hollow.ts";

/** Anything quicker would be a jump. Flights overlap instead. */
const SHORTEST_FLIGHT_MS = 110;
/** The part of a flight over which a handful of seeds sets off. */
const STAGGER = 0.3;

export function centreOf(element: Element): { x: number; y: number } {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** Puts seeds in a hollow, and shows them flying there from where they were. A duration of 0 is no flight. */
export function fly(seeds: HTMLElement[], hollow: Hollow, duration: number): void {
  const starts = duration > 0 ? seeds.map(centreOf) : [];
  for (const seed of seeds) {
    if (duration > 0) land(seed);
    hollow.put(seed);
  }
  if (duration === 0) return;
  const whole = Math.max(duration, SHORTEST_FLIGHT_MS);
  const stagger = seeds.length > 1 ? whole * STAGGER : 0;
  // Each keeps the angle at which it lies.
  const turns = seeds.map((seed) => getComputedStyle(seed).transform.replace("none", ""));
  seeds.map(centreOf).forEach((end, index) => {
    const seed = seeds[index];
    const [x, y] = [starts[index].x - end.x, starts[index].y - end.y];
    const pose = (left: number, scale: number): string =>
      `translate(${x * left}px, ${y * left}px) scale(${scale}) ${turns[index]}`;
    const flight = seed.animate(
      { transform: [pose(1, 1.1), pose(0.5, 1.45), pose(0, 1)] },
      { duration: whole - stagger, delay: (stagger * index) / seeds.length, easing: "ease-in-out", fill: "backwards" },
    );
    seed.classList.add("flying");
    flight.onfinish = () => seed.classList.remove("flying");
  });
}

/** Ends the flights of an element and all within it. */
export function land(element: Element): void {
  for (const seed of [element, ...element.querySelectorAll(".flying")]) {
    if (!seed.classList.contains("flying")) continue;
    seed.classList.remove("flying");
    for (const flight of seed.getAnimations()) flight.cancel();
  }
}
