import type { Board, ScoredMove, Side, Step } from "../net/protocol.d.ts";
import { marginText, pitLabel } from "../words/notation.ts";
import { t } from "../words/texts.ts";
import { nameOf, ownerOf, type Reader } from "../words/voice.ts";
import { el, setAttributes, setText } from "./dom.ts";
import { centreOf, fly, land } from "./flight.ts";
import { PIT, STORE } from "./heap.ts";
import { Hollow, makeSeed } from "./hollow.ts";
import { markAt } from "./marks.ts";
import { isSamePlace, opposite, type Place, type Ply, type RowPit, SIDES } from "./position.ts";

export interface Marks {
  /**
   * The pits that answer a tap, each perhaps with where its last seed would fall. One with `ply` begins to be sown
   * within the tap, and goes on if that becomes the board's `sowing`.
   */
  playable?: (RowPit & { landing?: Place; ply?: Ply })[];
  /** Whether the tap picks a pit for something else than sowing. */
  isPicking?: boolean;
  last?: Place | null;
  /** A move that is not saved yet. */
  sending?: RowPit | null;
  /** A move to recommend. Texts call its mark ★. */
  best?: Place | null;
  /** The move chosen from this board, in a review. Texts call its mark ▲. */
  played?: Place | null;
  /** What each move is worth, the best first. */
  scores?: ScoredMove[];
  /** Whether arrows show which way the seeds go. */
  hasArrows?: boolean;
  /** The hollow that is being edited. With it, every hollow is a button. */
  chosen?: Place;
}

interface Row {
  row: HTMLElement;
  pits: Hollow[];
  store: Hollow;
  owner: HTMLElement;
}

/** In a long relay a step is too quick for a flight to be seen, and measuring one would cost a frame. */
const QUICK_STEP_MS = 80;

/** Draws a board. It knows neither rules nor rooms, and the style sheet alone decides where each hollow lies. */
export class BoardView {
  #wood = el("div", { class: "wood" });
  element = el("div", { class: "board" }, this.#wood);
  #hand = new Hollow(el("span", { class: "hand", "aria-hidden": "true" }), PIT, 0);
  #rows: Record<Side, Row>;
  #isLive: boolean;
  #near: Side | null = null;
  #seedsMade = 0;
  /** Where the bowls are, for as long as one move is shown. */
  #centres = new Map<Element, { x: number; y: number }>();

  /** A live board's pits are buttons. Any other is only a picture. */
  constructor(game: string, pitCount: number, isLive: boolean) {
    this.#isLive = isLive;
    this.#rows = { south: this.#makeRow(game, "south", pitCount), north: this.#makeRow(game, "north", pitCount) };
    this.element.style.setProperty("--pits", String(pitCount));
    setAttributes(this.element, { "data-numbered": /\d/.test(pitLabel(game, { side: "south", pit: 0 })) });
  }

  orient(near: Side): void {
    if (near === this.#near) return;
    this.#near = near;
    const parts = [near, opposite(near)].flatMap((side) => {
      const { row, store } = this.#rows[side];
      for (const part of [row, store.element]) part.dataset.place = side === near ? "near" : "far";
      return [row, store.element];
    });
    this.#wood.replaceChildren(...parts, this.#hand.element);
  }

  /** Shows a board at rest. Seeds that are already in the right hollow stay, and the others fly for `duration`. */
  draw(board: Board, duration = 0): void {
    land(this.element);
    this.#centres.clear();
    this.#flag("data-step", null);
    const wanted = SIDES.flatMap((side) => [
      ...this.#rows[side].pits.map((hollow, pit) => ({ hollow, count: board.pits[side][pit] })),
      { hollow: this.#rows[side].store, count: board.stores[side] },
    ]).concat({ hollow: this.#hand, count: 0 });
    const spare = wanted.flatMap(({ hollow, count }) => hollow.take(hollow.size - count));
    for (const { hollow, count } of wanted) {
      fly(spare.splice(0, count - hollow.size), hollow, duration);
      while (hollow.size < count) hollow.put(makeSeed(this.#seedsMade++));
    }
    for (const seed of spare) seed.remove();
    this.tally(board);
  }

  /** Brings numerals and marked pits up to date with the seeds. */
  tally(board: Board): void {
    for (const side of SIDES) {
      const { pits, store } = this.#rows[side];
      pits.forEach((hollow, pit) => {
        this.#count(hollow);
        setAttributes(hollow.element, { "data-marked": markAt(board, { side, pit }) });
      });
      this.#count(store);
    }
  }

  /** Says whose each hollow is, and what it holds. */
  describe(board: Board, reader: Reader): void {
    for (const side of SIDES) {
      const [{ pits, store, owner }, name] = [this.#rows[side], nameOf(side, reader)];
      pits.forEach(({ element }, pit) => {
        const mark = markAt(board, { side, pit });
        const params = { name, pit: pitLabel(reader.game, { side, pit }), count: board.pits[side][pit] };
        setAttributes(element, { "aria-label": t(mark ? `board.${mark}_pit` : "board.pit", params) });
      });
      setAttributes(store.element, { "aria-label": t("board.store", { name, count: board.stores[side] }) });
      setText(owner, ownerOf(side, reader));
    }
    const label = t("board.label", { count: board.pits.south.length });
    if (this.#isLive) setAttributes(this.element, { role: "group", "aria-label": label });
  }

  mark({ playable = [], isPicking, last, sending, best, played, scores = [], hasArrows, chosen }: Marks): void {
    if (chosen) this.#choose(chosen);
    setAttributes(this.element, { "data-picking": isPicking, "data-arrows": hasArrows });
    for (const side of SIDES) {
      this.#rows[side].pits.forEach(({ element }, pit) => {
        const isHere = (move: Place | null | undefined): boolean => isSamePlace(move, { side, pit });
        const score = scores.find(isHere);
        // Not `disabled`, which would throw the keyboard's focus off the board after every move.
        setAttributes(element, {
          "aria-disabled": this.#isLive && String(!playable.some(isHere)),
          "data-offered": !this.#isLive && playable.some(isHere),
          "data-last": isHere(last),
          "data-sending": isHere(sending),
          "data-best": isHere(best),
          "data-played": isHere(played),
          "data-score": score && marginText(score),
          "aria-description": score && marginText(score),
          "data-proven": score?.proven,
          "data-top": score && score.margin === scores[0].margin,
        });
      });
    }
  }

  /** Marks where a move's last seed would fall. */
  preview(place: Place | null): void {
    this.#flag("data-landing", place);
  }

  /** Rings the hollow that a step is about. */
  point(step: Step): void {
    if ("pit" in step) this.#flag("data-step", step, step.type);
    else if (step.type === "note" && step.kind === "extra_turn") {
      this.#flag("data-step", { side: step.side, pit: null }, step.type);
    }
  }

  /** Moves the seeds that a step names, with no flight if `duration` is 0. Steps newer than this page move none. */
  carry(step: Step, duration: number): void {
    if (step.type === "swap") this.#swap(duration);
    const route = this.#routeOf(step);
    if (!route || !("pit" in step)) return;
    const [from, to] = route;
    // The hand is empty before a lift, so nobody sees it jump there.
    if (duration > 0 && to === this.#hand) this.#moveHand(step, 0);
    fly(from.take("seeds" in step ? step.seeds : 1), to, duration < QUICK_STEP_MS ? 0 : duration);
    if (duration === 0) return;
    if (from === this.#hand) this.#moveHand(step, duration);
    else this.#count(from);
    this.#hand.tally();
  }

  #choose(chosen: Place): void {
    setAttributes(this.element, { role: "group", "aria-label": t("setup.board") });
    for (const hollow of SIDES.flatMap((side) => [...this.#rows[side].pits, this.#rows[side].store])) {
      const isChosen = hollow === this.#at(chosen);
      setAttributes(hollow.element, { role: "button", "aria-pressed": String(isChosen), tabindex: isChosen ? 0 : -1 });
    }
  }

  #swap(duration: number): void {
    const [south, north] = SIDES.map((side) => [...this.#rows[side].pits, this.#rows[side].store]);
    south.forEach((one, index) => {
      const other = north[index];
      const [going, coming] = [one.take(one.size), other.take(other.size)];
      fly(going, other, duration);
      fly(coming, one, duration);
    });
  }

  #routeOf(step: Step): Hollow[] | null {
    if (!("pit" in step) || step.type === "mark") return null;
    const here = this.#at(step);
    const { store } = this.#rows[step.type === "capture" ? step.by : step.side];
    const banked = [here, store];
    const routes = { lift: [here, this.#hand], sow: [this.#hand, here], refill: [store, here] };
    return { ...routes, capture: banked, four: banked, sweep: banked }[step.type];
  }

  #at({ side, pit }: Place): Hollow {
    return pit === null ? this.#rows[side].store : this.#rows[side].pits[pit];
  }

  /** The hand hovers towards the facing row, so that it does not hide the pit that it sows. */
  #moveHand(place: Place, duration: number): void {
    const { pits } = this.#rows[opposite(place.side)];
    const facing = place.pit === null ? null : pits[pits.length - 1 - place.pit];
    const hollow = this.#at(place);
    const [here, there] = [hollow, facing ?? hollow].map(({ bowl }) => this.#centreOf(bowl));
    const along = (axis: "x" | "y"): string => `${0.6 * here[axis] + 0.4 * there[axis]}px`;
    const { style } = this.#hand.element;
    style.transitionDuration = `${duration}ms`;
    style.transform = `translate(${along("x")}, ${along("y")})`;
  }

  /** From the middle of the board. */
  #centreOf(bowl: Element): { x: number; y: number } {
    const known = this.#centres.get(bowl);
    if (known) return known;
    const [centre, origin] = [bowl, this.#wood].map(centreOf);
    const found = { x: centre.x - origin.x, y: centre.y - origin.y };
    this.#centres.set(bowl, found);
    return found;
  }

  #count(hollow: Hollow): void {
    hollow.tally();
    if (this.#isLive) setAttributes(hollow.element, { "data-seeds": hollow.size });
  }

  /** Gives an attribute to one hollow, or to none. */
  #flag(name: string, place: Place | null, value = ""): void {
    const [before, next] = [this.#wood.querySelector(`[${name}]`), place && this.#at(place).element];
    if (before !== next) before?.removeAttribute(name);
    if (next) setAttributes(next, { [name]: value });
  }

  #makeRow(game: string, side: Side, pitCount: number): Row {
    const key = 1 + SIDES.indexOf(side) * (pitCount + 1);
    const pits = Array.from({ length: pitCount }, (_, pit) => {
      const element = this.#isLive
        ? el("button", { type: "button", class: "pit", "data-side": side, "data-pit": pit })
        : el("span", { class: "pit", role: "img" });
      const hollow = new Hollow(element, PIT, key + pit, pitLabel(game, { side, pit }));
      if (this.#isLive) hollow.bowl.append(el("i", { class: "arrow" }));
      return hollow;
    });
    const row = el("div", { class: "row", "data-row": side }, ...pits.map((hollow) => hollow.element));
    const owner = el("bdi", { class: "owner" });
    const store = new Hollow(el("div", { class: "store", role: "img", "data-store": side }), STORE, key + pitCount);
    store.bowl.append(owner);
    return { row, pits, store, owner };
  }
}
