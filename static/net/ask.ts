// Questions that the server or the engine can answer alike. Each is named by its path in the API.

import { leaveDevice, roomOnDeviceWith } from "../kept/device.ts";
import { allKept } from "../kept/keeper.ts";
import { errorCode, request } from "./api.ts";
import { engineAtHand, startEngine } from "./engine.ts";
import { Refusal } from "./refusal.ts";

const SEARCHES = /^(analysis|review|puzzles\/.+\/moves)$/;

async function askRoom<Answer>(path: string, signal?: AbortSignal): Promise<Answer> {
  const [, anyId, name = "state", search] = path.split(/[/?]/);
  const id = roomOnDeviceWith(allKept(), anyId);
  if (!id) {
    return request<Answer>(path).catch(async (error) => {
      // If only local storage was erased, the engine finds the room again as it starts.
      await (errorCode(error) === "room_not_found" ? startEngine().catch(() => {}) : engineAtHand());
      if (!roomOnDeviceWith(allKept(), anyId)) throw error;
      return askRoom(path, signal);
    });
  }
  const query = Object.fromEntries([...new URLSearchParams(search)].map(([key, value]) => [key, Number(value)]));
  try {
    const engine = await startEngine();
    const answer = await engine.call<Answer>("question", { id, name, query });
    // The room gives only the position.
    return name === "hint" ? await engine.think("score", answer, signal) : answer;
  } catch (error) {
    if (errorCode(error) !== "room_not_found") throw error;
    leaveDevice(id);
    return request(path);
  }
}

/** Asks this device if it can answer without the network, and otherwise the server. `signal` calls a search off. */
export async function ask<Answer>(path: string, body?: object, signal?: AbortSignal): Promise<Answer> {
  if (path.startsWith("rooms/")) return askRoom(path, signal);
  const engine = await engineAtHand();
  if (!engine) return request(path, body);
  try {
    return await (SEARCHES.test(path) ? engine.think<Answer>(path, body, signal) : engine.call<Answer>(path, body));
  } catch (error) {
    const isAnswer = error instanceof Refusal && error.fault.code !== "engine_failed";
    if (isAnswer || signal?.aborted) throw error;
    return request(path, body);
  }
}
