// The board's sounds, all synthesised.

import type { Step } from "../net/protocol.d.ts";

/** Long enough after the page has loaded not to hold up its first view. */
const PREPARE_MS = 500;
/** Knocks that are closer together than this blur into a buzz. */
const SHORTEST_GAP_S = 0.04;

let audio: AudioContext;
let lastKnock = 0;

/** A struck note that dies away. `at` is on the audio clock. */
function strike(at: number, pitch: number, loudness: number, seconds: number): void {
  const tone = new OscillatorNode(audio, { frequency: pitch });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(loudness, at + 0.002);
  level.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  tone.connect(level).connect(audio.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

/** A seed on wood: a hollow thud under a short click, never quite the same twice. */
function knock(at: number, pitch: number): void {
  if (Math.abs(at - lastKnock) < SHORTEST_GAP_S) return;
  lastKnock = at;
  const varied = pitch * (0.92 + 0.16 * Math.random());
  strike(at, varied, 0.22, 0.09);
  strike(at, varied * 2.76, 0.1, 0.04);
  strike(at, varied * 6.3, 0.05, 0.02);
}

/** Has the sounds ready for when the browser allows them, until the signal is aborted. */
export function prepareSounds(signal: AbortSignal): void {
  const open = (): void => {
    if (!signal.aborted && "AudioContext" in window) audio ??= new AudioContext();
  };
  // Opening the audio device takes a slow phone a fifth of a second, which the first move must not wait for.
  setTimeout(open, PREPARE_MS);
  // An iPhone lets sound start only within the tap itself, and stops it again when the page is hidden.
  const wake = (): void => {
    open();
    if (audio && audio.state !== "running") audio.resume().catch(console.warn);
  };
  for (const type of ["pointerup", "touchend", "click", "keydown"])
    addEventListener(type, wake, { capture: true, signal });
}

/** `duration` is the milliseconds until the step's seeds land. */
export function playSound(step: Step, duration: number): void {
  // Notes given to a sleeping context would all sound at once when it wakes.
  if (audio?.state !== "running") return;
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
