// A game's rules and strategy pages are data, in lessons/{game}.json. The moves in them are played by the server.

/** @import { Board, OptionValue } from "../protocol.js" */

import { persist } from "../retry.js";
import { fetchAsset } from "../site.js";

/**
 * One way to play on from an example's position. Tests hold `shows` and `loses` to the real rules.
 * @typedef {object} Variation
 * @property {number[]} moves pits, from 0
 * @property {object[]} shows steps that the text speaks of, in order
 * @property {number} [loses] the seeds that the first move gives up against the best one, with best play after it
 */

/** @typedef {{position?: Board, options?: Record<string, OptionValue>, lines: Variation[]}} Example */

/**
 * A heading (`learn.{game}.{name}`), a paragraph (the same, with `.text`), and what illustrates them.
 * @typedef {{name: string, example?: Example, aliases?: {name: string, language: string}[]}} Topic
 */

/**
 * Topics under the heading `learn.section.{name}`. With `options`, the game's options are listed too.
 * @typedef {{name: string, topics?: Topic[], options?: boolean}} Section
 */

/** @typedef {Record<string, Section[]>} Lesson the sections of each page */

/**
 * @param {string} game
 * @param {(error: unknown) => void} onFailure
 * @returns {Promise<Lesson>}
 */
export function loadLesson(game, onFailure) {
  return persist(() => fetchAsset(`lessons/${game}.json`), onFailure);
}
