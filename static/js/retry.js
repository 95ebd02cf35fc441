const FIRST_DELAY_MS = 300;
const LONGEST_DELAY_MS = 5000;

/**
 * How long to wait after some failures in a row. The jitter spreads out a class whose Wi-Fi has just come back.
 * @param {number} failures
 */
export function retryDelay(failures) {
  return Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * Tries until it works, for things that the page cannot do without.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(error: unknown) => void} [onFailure]
 * @returns {Promise<T>}
 */
export async function persist(attempt, onFailure) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      onFailure?.(error);
      await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
    }
  }
}
