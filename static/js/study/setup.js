/** @import { Game } from "../protocol.js" */
/** @import { Setup } from "./fragment.js" */

import { problemLine, segments } from "../controls.js";
import { el, setText } from "../dom.js";
import { t } from "../texts.js";
import { Editor, startOf } from "./editor.js";
import { readFragment, writeFragment } from "./fragment.js";

/** Browsers ration changes of address, and a held key would use them all up. */
const ADDRESS_GAP_MS = 350;

/** The choice of game and its editor, kept in step with the address. */
export class SetupPanel {
  #games;
  #problem = problemLine();
  #choice;
  #editor;
  /** @type {Map<Game, Setup>} so that a look at another game loses nothing */
  #drafts = new Map();
  #resting = false;
  #unwritten = false;

  /** @param {Game[]} games */
  constructor(games) {
    this.#games = games;
    const choices = games.map(({ name }) => ({ value: name, label: t(`game.${name}`) }));
    this.#choice = segments(t("setup.game"), choices, games[0].name, (chosen) => {
      const game = games.find(({ name }) => name === chosen) ?? games[0];
      this.#edit(this.#drafts.get(game) ?? startOf(game));
      this.#changed();
    });
    this.#editor = new Editor(startOf(games[0]), () => this.#changed());
    this.element = el("div", { class: "panel setting-up" }, this.#problem, this.#choice, this.#editor.element);
  }

  get fragment() {
    return writeFragment(this.#editor.setup);
  }

  /** @param {string} fragment */
  open(fragment) {
    const setup = readFragment(fragment, this.#games);
    setText(this.#problem, typeof setup === "string" ? t(`setup.fault.${setup}`) : "");
    if (typeof setup !== "string") this.#edit(setup);
  }

  /** @param {Setup} setup */
  #edit(setup) {
    const old = this.#editor;
    this.#drafts.set(old.setup.game, old.setup);
    this.#editor = new Editor(setup, () => this.#changed());
    old.element.replaceWith(this.#editor.element);
    for (const radio of this.#choice.querySelectorAll("input")) radio.checked = radio.value === setup.game.name;
  }

  #changed() {
    setText(this.#problem, "");
    this.#unwritten = true;
    this.#writeAddress();
  }

  #writeAddress() {
    if (this.#resting || !this.#unwritten || !this.element.isConnected) return;
    history.replaceState(null, "", this.fragment);
    this.#unwritten = false;
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#writeAddress();
    }, ADDRESS_GAP_MS);
  }
}
