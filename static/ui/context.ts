import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Shell, ShellEvent } from "./shell.ts";
import type { Store } from "./store.ts";

/** What a view gets: the state to draw, and the way to tell of a tap. */
export type Viewed<State, Event> = [state: State, dispatch: (event: Event) => void];

export type ShellStore = Store<Shell<{ kind: string }>, ShellEvent>;

export const PageContext = createContext<unknown>(null);

/** Each page gives this its own types, under its own name. */
export const usePage = <State, Event>(): Viewed<State, Event> => useContext(PageContext) as Viewed<State, Event>;

export const useShell = usePage<Shell<{ kind: string }>, ShellEvent>;
