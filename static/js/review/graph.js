/** @import { Attributes } from "../dom.js" */
/** @import { Side, Verdict } from "../protocol.js" */

import { opposite } from "../board/position.js";
import { el, setAttributes, setText } from "../dom.js";
import { t } from "../texts.js";
import { leadOf } from "./verdict.js";

/** The scale is a multiple of this, so that a close game looks close and the graph seldom jumps as it fills. */
const SCALE_STEP = 4;

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * A path round one column for each move, with neighbours joined. Across is moves, and up is `near`'s lead.
 * @param {Verdict[]} verdicts
 * @param {Side} near
 */
function columns(verdicts, near) {
  const parts = verdicts.map((verdict, index) => {
    const { ply } = verdict;
    const start = verdicts[index - 1]?.ply === ply - 1 ? "" : `M${ply} 0`;
    const end = verdicts[index + 1]?.ply === ply + 1 ? "" : "V0";
    return `${start}V${-leadOf(near, verdict)}h1${end}`;
  });
  return parts.join("");
}

/** Who was ahead after each move. The reader's lead points up. */
export class LeadGraph {
  #near;
  #names;
  #total = 0;
  #estimate = svg("path", { class: "estimate" });
  #proven = svg("path", { class: "proven" });
  #cursor = svg("path", { class: "cursor" });
  #axis = svg("path", { class: "axis" });
  #plot = svg(
    "svg",
    { role: "img", preserveAspectRatio: "none" },
    this.#axis,
    this.#estimate,
    this.#proven,
    this.#cursor,
  );
  #top = el("span");
  #bottom = el("span");

  /**
   * @param {Side} near
   * @param {Record<Side, string>} names
   * @param {(ply: number) => void} onPick
   */
  constructor(near, names, onPick) {
    this.#near = near;
    this.#names = names;
    const keys = ["proven", "estimate"].map((kind) => el("span", { class: `key ${kind}` }, t(`review.graph.${kind}`)));
    this.element = el(
      "div",
      { class: "graph" },
      el("p", {}, this.#top),
      this.#plot,
      el("p", {}, this.#bottom, ...keys),
    );

    /** @param {MouseEvent} event */
    const pick = ({ clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      onPick(Math.floor(((clientX - left) / width) * this.#total));
    };
    this.#plot.addEventListener("click", pick);
    this.#plot.addEventListener("pointermove", (event) => {
      if (event.buttons === 1) pick(event);
    });
  }

  /**
   * @param {Verdict[]} verdicts those that have arrived
   * @param {number} total
   */
  draw(verdicts, total) {
    const near = this.#near;
    const widest = verdicts.reduce((most, { played }) => Math.max(most, Math.abs(played.margin)), 1);
    const scale = Math.ceil(widest / SCALE_STEP) * SCALE_STEP;
    const proven = verdicts.filter(({ played }) => played.proven);
    const estimated = verdicts.filter(({ played }) => !played.proven);
    const summary = [
      this.#summary(near, verdicts),
      this.#summary(opposite(near), verdicts),
      t("review.graph.proofs", { count: proven.length, total: verdicts.length }),
    ];
    this.#total = total;
    setAttributes(this.#plot, { viewBox: `0 ${-scale} ${total} ${2 * scale}`, "aria-label": summary.join(" ") });
    setAttributes(this.#axis, { d: `M0 0H${total}` });
    setAttributes(this.#proven, { d: columns(proven, near) });
    setAttributes(this.#estimate, { d: columns(estimated, near) });
    setText(this.#top, t("review.graph.lead", { name: this.#names[near], count: scale }));
    setText(this.#bottom, t("review.graph.lead", { name: this.#names[opposite(near)], count: scale }));
  }

  /** @param {number} ply */
  point(ply) {
    // Taller than any scale. The plot clips it.
    setAttributes(this.#cursor, { d: `M${ply + 0.5} -256V256` });
  }

  /**
   * @param {Side} side
   * @param {Verdict[]} verdicts
   */
  #summary(side, verdicts) {
    const leads = verdicts.map((verdict) => leadOf(side, verdict)).filter((lead) => lead > 0);
    const count = leads.reduce((most, lead) => Math.max(most, lead), 0);
    const params = { name: this.#names[side], moves: leads.length, total: verdicts.length, count };
    return t(count > 0 ? "review.graph.led" : "review.graph.never_led", params);
  }
}
