// A page's one state. Only events change it, and whatever has an effect only listens.

export interface Store<State, Event> {
  readonly state: State;
  dispatch(event: Event): void;
  /** Hears of each event once it has changed the state, and still within the tap that caused it. */
  listen(listener: (event: Event, state: State, before: State) => void): void;
  /**
   * Runs an effect for whatever the state calls for, and again when that changes, as compared by its JSON. The effect
   * before is then aborted. Nothing runs for a falsy value.
   */
  watch<Wanted>(
    select: (state: State) => Wanted | false | null | undefined | 0 | "",
    run: (wanted: Wanted, signal: AbortSignal) => unknown,
  ): void;
}

/** `reduce` is given the time from `performance.now()`. */
export function makeStore<State, Event>(
  first: State,
  reduce: (state: State, event: Event, now: number) => State,
): Store<State, Event> {
  let state = first;
  let isDispatching = false;
  const waiting: Event[] = [];
  const listeners: Parameters<Store<State, Event>["listen"]>[0][] = [];

  return {
    get state() {
      return state;
    },
    dispatch(event) {
      waiting.push(event);
      // Every listener hears of one event before any hears of the next.
      if (isDispatching) return;
      isDispatching = true;
      try {
        for (let next = waiting.shift(); next; next = waiting.shift()) {
          const before = state;
          state = reduce(before, next, performance.now());
          for (const listener of listeners) listener(next, state, before);
        }
      } finally {
        isDispatching = false;
      }
    },
    listen: (listener) => void listeners.push(listener),
    watch(select, run) {
      let identity: string | undefined;
      let running: AbortController | undefined;
      const follow = (): void => {
        const wanted = select(state) || undefined;
        if (JSON.stringify(wanted) === identity) return;
        identity = JSON.stringify(wanted);
        running?.abort();
        running = new AbortController();
        const { signal } = running;
        if (wanted) Promise.resolve(run(wanted, signal)).catch((error) => signal.aborted || console.warn(error));
      };
      listeners.push(follow);
      follow();
    },
  };
}
