// A game's rules and strategy pages are data, in lessons/{game}.json. The moves in them are played by the real rules.

import type { Board, OptionValue } from "../../net/protocol.d.ts";

/** One way to play on from an example's position. Tests hold `shows` and `loses` to the real rules. */
export interface Variation {
  /** Pits, from 0. */
  moves: number[];
  /** Steps that the text speaks of, in order. */
  shows: object[];
  /** The seeds that the first move gives up against the best one, with best play after it. */
  loses?: number;
}

export interface Example {
  position?: Board;
  options?: Record<string, OptionValue>;
  lines: Variation[];
}

/** A heading (`learn.{game}.{name}`), a paragraph (the same, with `.text`), and what illustrates them. */
export interface Topic {
  name: string;
  example?: Example;
  aliases?: { name: string; language: string }[];
}

/** Topics under the heading `learn.section.{name}`. With `options`, the game's options are listed too. */
export interface Section {
  name: string;
  topics?: Topic[];
  options?: boolean;
}

/** The sections of each page. */
export type Lesson = Record<string, Section[]>;
