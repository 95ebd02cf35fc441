// The board's sounds, all synthesised. This file is fetched after the reader's first touch, when a page may first sound.

/** @import { Step } from "../protocol.js" */

/** @type {AudioContext} */
let audio;
/** Knocks that are closer together than this blur into a buzz. */
const SHORTEST_GAP_S = 0.04;
let lastKnock = 0;

/**
 * A struck note that dies away.
 * @param {number} at on the audio clock
 * @param {number} pitch
 * @param {number} loudness
 * @param {number} seconds
 */
function strike(at, pitch, loudness, seconds) {
  const tone = new OscillatorNode(audio, { frequency: pitch });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(loudness, at + 0.002);
  level.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  tone.connect(level).connect(audio.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

/**
 * A seed on wood: a hollow thud under a short click, never quite the same twice.
 * @param {number} at
 * @param {number} pitch
 */
function knock(at, pitch) {
  if (Math.abs(at - lastKnock) < SHORTEST_GAP_S) return;
  lastKnock = at;
  const varied = pitch * (0.92 + 0.16 * Math.random());
  strike(at, varied, 0.22, 0.09);
  strike(at, varied * 2.76, 0.1, 0.04);
  strike(at, varied * 6.3, 0.05, 0.02);
}

/**
 * @param {AudioContext} context
 * @param {Step} step
 * @param {number} duration milliseconds until its seeds land
 */
export function sound(context, step, duration) {
  audio = context;
  const now = audio.currentTime;
  const landing = now + (0.9 * duration) / 1000;
  if (step.type === "sow") knock(landing, step.pit === null ? 300 : 440);
  else if (step.type === "sweep" || step.type === "refill") knock(landing, 340);
  else if (step.type === "note" && step.kind === "extra_turn") strike(now, 784, 0.1, 0.5);
  else if (step.type === "capture" || step.type === "four") {
    strike(now, 587, 0.1, 0.4);
    strike(now + 0.11, 880, 0.1, 0.5);
    for (let seed = 0; seed < Math.min(step.seeds, 4); seed++) knock(landing - 0.05 * seed, 300);
  }
}
