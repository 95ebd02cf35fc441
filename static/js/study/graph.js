/** @import { Side } from "../protocol.js" */
/** @import { Verdict } from "./review.js" */

import { el, setAttributes, svg } from "../dom.js";
import { t } from "../texts.js";
import { markOf } from "./review.js";

/** The scale is a multiple of this, so that a close game looks close and the graph seldom jumps as it fills. */
const SCALE_STEP = 4;
/** A tap this near a mistake is meant for it. */
const SNAP_PX = 14;

/** Who was ahead after each move, with a dot on each mistake. The near side's lead points up. */
export class LeadGraph {
  #near;
  #total;
  #paths = Object.fromEntries(
    ["axis", "estimate", "proven", "cursor", "mistakes"].map((name) => [name, svg("path", { class: name })]),
  );
  #plot = svg("svg", { role: "img", preserveAspectRatio: "none" }, ...Object.values(this.#paths));
  #caption = el("figcaption", { class: "quiet" });
  /** @type {number[]} */
  #mistakes = [];
  element = el("figure", { class: "graph" }, this.#plot, this.#caption);

  /**
   * @param {Side} near
   * @param {number} total
   * @param {(id: number) => void} onPick
   */
  constructor(near, total, onPick) {
    this.#near = near;
    this.#total = total;
    this.#plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      const at = ((clientX - left) / width) * total + 0.5;
      const [nearest] = [...this.#mistakes].sort((one, other) => Math.abs(one - at) - Math.abs(other - at));
      const isMeant = (Math.abs(nearest - at) * width) / total < SNAP_PX;
      onPick(isMeant ? nearest : Math.min(total, Math.max(1, Math.round(at))));
    });
  }

  /**
   * @param {Verdict[]} verdicts those that have arrived
   * @param {number} at
   * @param {string} name the near side's
   */
  draw(verdicts, at, name) {
    const leads = verdicts.map(({ played }) => (played.side === this.#near ? played.margin : -played.margin));
    const scale = Math.ceil(leads.reduce((most, lead) => Math.max(most, Math.abs(lead)), 1) / SCALE_STEP) * SCALE_STEP;
    /** @param {boolean} proven */
    const columns = (proven) =>
      leads.map((lead, index) => (verdicts[index].played.proven === proven ? `M${index} 0V${-lead}h1V0` : "")).join("");
    this.#mistakes = verdicts.flatMap((verdict, index) => (markOf(verdict) ? index + 1 : []));
    const shapes = {
      axis: `M0 0H${this.#total}`,
      estimate: columns(false),
      proven: columns(true),
      cursor: `M${at - 0.5} ${-2 * scale}V${2 * scale}`,
      mistakes: this.#mistakes.map((id) => `M${id - 0.5} ${-leads[id - 1]}h0.001`).join(""),
    };
    for (const [shape, d] of Object.entries(shapes)) setAttributes(this.#paths[shape], { d });
    const label = t("review.graph.summary", {
      name,
      led: leads.filter((lead) => lead > 0).length,
      total: leads.length,
      mistakes: this.#mistakes.length,
    });
    setAttributes(this.#plot, { viewBox: `0 ${-1.2 * scale} ${this.#total} ${2.4 * scale}`, "aria-label": label });
    this.#caption.textContent = t("review.graph", { name, count: scale });
  }
}
