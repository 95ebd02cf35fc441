/** @import { Game, OptionSpec } from "../protocol.js" */
/** @import { Section, Topic } from "./lesson.js" */

import { el } from "../dom.js";
import { hasText, optionText, t } from "../texts.js";
import { ExampleView } from "./example.js";

/**
 * @param {Game} game
 * @param {Section} section
 */
export function sectionElement(game, { name, topics = [], options }) {
  const key = `learn.section.${name}`;
  return el(
    "section",
    {},
    el("h2", {}, t(key)),
    ...paragraphIfAny(`${key}.text`),
    el(
      "div",
      { class: "topics" },
      ...topics.map((topic) => topicElement(game, topic)),
      ...(options ? game.options.map((option) => optionElement(game, option)) : []),
    ),
  );
}

/** @param {string} key */
function paragraphIfAny(key) {
  return hasText(key) ? [el("p", {}, t(key))] : [];
}

/**
 * @param {Game} game
 * @param {Topic} topic
 * @param {"h2" | "h3"} [heading]
 */
export function topicElement(game, { name, example, aliases }, heading = "h3") {
  const key = `learn.${game.name}.${name}`;
  const words = el("div", { class: "words" }, el(heading, { class: "name" }, t(key)), el("p", {}, t(`${key}.text`)));
  const topic = el("div", { class: example || aliases ? "topic illustrated" : "topic", id: name }, words);
  if (example) topic.prepend(new ExampleView(game, example).element);
  if (aliases) topic.append(aliasList(aliases));
  return topic;
}

/** @param {NonNullable<Topic["aliases"]>} aliases */
function aliasList(aliases) {
  const rows = aliases.map(({ name, language }) => [el("dt", {}, t(`learn.language.${language}`)), el("dd", {}, name)]);
  return el("dl", { class: "aliases" }, ...rows.flat());
}

/**
 * @param {Game} game
 * @param {OptionSpec} option
 */
function optionElement(game, option) {
  const usual = el("p", { class: "quiet" }, t("learn.default", { setting: optionText(option.name, option.default) }));
  const about = paragraphIfAny(`learn.${game.name}.option.${option.name}`);
  const words = el("div", { class: "words" }, el("h3", {}, t(`option.${option.name}`)), ...about, usual);
  return el("div", { class: "topic" }, words);
}
