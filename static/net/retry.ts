import { errorCode } from "./api.ts";

const FIRST_DELAY_MS = 300;
const LONGEST_DELAY_MS = 5000;
/** The faults that pass by themselves. */
const PASSING = ["unreachable", "rate_limited", "busy", "stopping", "timeout", "store_unavailable", "server_full"];

/** How long to wait after some failures in a row. The jitter spreads out a class whose Wi-Fi has just come back. */
export function retryDelay(failures: number): number {
  return Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

interface Persistence {
  /** Once it is aborted, the promise rejects with no more attempts, and no answer is given. */
  signal?: AbortSignal;
  /** Hears of every failure. */
  onFailure?: (error: unknown) => void;
}

/** Tries until it works, or until the server refuses it for a reason that will not pass. */
export async function persist<Answer>(
  attempt: () => Promise<Answer>,
  { signal, onFailure }: Persistence = {},
): Promise<Answer> {
  for (let failures = 0; !signal?.aborted; failures++) {
    try {
      const answer = await attempt();
      if (!signal?.aborted) return answer;
    } catch (error) {
      if (signal?.aborted) break;
      onFailure?.(error);
      if (!PASSING.includes(errorCode(error))) throw error;
      await pause(retryDelay(failures));
    }
  }
  throw new Error("It is no longer wanted");
}
