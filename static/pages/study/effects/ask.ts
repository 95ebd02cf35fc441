import { faultOf } from "../../../net/api.ts";
import { ask } from "../../../net/ask.ts";
import type { ErrorBody } from "../../../net/protocol.d.ts";
import { persist } from "../../../net/retry.ts";
import type { StudyStore } from "../state/page.ts";

export type Ask = <Answer>(path: string, body?: object) => Promise<Answer>;

/** Requests that are tried until they work or the signal is aborted. Meanwhile the page says what is wrong. */
export function askerFor(store: StudyStore, signal: AbortSignal): Ask {
  let fault: ErrorBody | undefined;
  const onFailure = (error: unknown): void => {
    fault = faultOf(error);
    store.dispatch({ type: "fault", fault });
  };
  signal.addEventListener("abort", () => fault === store.state.fault && store.dispatch({ type: "fault", fault: null }));
  return async <Answer>(path: string, body?: object) => {
    const answer = await persist(() => ask<Answer>(path, body, signal), { signal, onFailure });
    if (store.state.fault) store.dispatch({ type: "fault", fault: null });
    return answer;
  };
}
