// The part of the state that every page has, and the events that change it.

import { find, type Kept } from "../kept/entries.ts";
import type { Addresses, ErrorBody, NewRoom } from "../net/protocol.d.ts";
import { addressLanguage, rankedLanguages } from "../words/languages.ts";

/** What this device can do about alerts, apart from the reader's own switch. */
export type AlertSupport = "granted" | "ask" | "refused" | "insecure" | "install" | "unsupported" | "server";

/** A room or a tournament that is to be made. */
export type Order =
  | { kind: "rooms"; settings: NewRoom }
  /** `after` is the finished one that it is to follow. */
  | { kind: "tournaments"; settings: { game: string }; after?: string };

export type ShellSheet =
  | { kind: "settings" | "languages" | "install" | "carry" }
  | { kind: "password"; order: Order; wasWrong: boolean }
  | { kind: "arrival"; problem: string };

/** `Sheet` is what a page can open besides. A sheet holds only what it is about, and is drawn from the state. */
export interface Shell<Sheet = never> {
  kept: Kept;
  /** The one whose texts are loaded. */
  language: string;
  /** The present minute, in milliseconds since 1970. */
  now: number;
  isVisible: boolean;
  /** Whether there is room for panels beside a board. */
  isWide: boolean;
  isFullScreen: boolean;
  alertSupport: AlertSupport;
  /** What is open, the topmost last. Only that one is drawn. */
  sheets: (ShellSheet | Sheet)[];
  /** Whether their views have come. A page may fetch those after its first view. */
  hasSheets: boolean;
  /** The server's, once they are wanted, as when a link is shown. They are `late` after a failed request. */
  addresses: Addresses | "wanted" | "late" | null;
  /** An address on the local network that the reader has chosen for links. */
  lanSite: string | null;
  /** The room or the tournament that is being made. */
  making: Order | null;
  /** Why the last was not made. */
  unmade: { fault: ErrorBody; game: string } | null;
  /** Why games are still on this device that should be on the server, and whether a typed password was tried. */
  handover: { problem: string; hasTriedAll: boolean; wasGuessed: boolean } | null;
  /** The password that was last typed for a handover, and how many have been. */
  guess: { password: string; count: number } | null;
  /** A build that is ready to take this page's place. */
  newerBuild: string | null;
  /** The key of the link to another device, while its sheet is open, or why there is none. */
  departure: { key: string } | { problem: string } | null;
  /** The key of a link from another device, until what it holds is here. */
  arrivalKey: string | null;
  /** The reader's tournament game that is due: the tournament's id, and the game's watch id. */
  call: { id: string; game: string } | null;
}

type Facts = Omit<Shell, "sheets">;

export type ShellEvent<Sheet = never> =
  | { type: "facts"; facts: Partial<Facts> }
  /** With `instead`, it takes the topmost sheet's place. */
  | { type: "open"; sheet: ShellSheet | Sheet; instead?: boolean }
  /** The topmost sheet, or every one of a kind. */
  | { type: "close"; kind?: string }
  | { type: "close_all" };

const KINDS: ShellSheet["kind"][] = ["settings", "languages", "install", "carry", "password", "arrival"];

export const isShellSheet = (sheet: { kind: string }): sheet is ShellSheet => KINDS.some((kind) => kind === sheet.kind);

/** The reader's choice, or else their browser's. */
export const ownLanguage = ({ kept }: Pick<Shell, "kept">): string =>
  rankedLanguages(find(kept, "setting", "language"))[0];

/** The one that should be on show, whose texts may not have come yet. */
export const languageOf = (shell: Pick<Shell, "kept">): string => addressLanguage() ?? ownLanguage(shell);

/** The shell of a page on which nothing has happened yet. */
export const idleShell = (facts: Pick<Shell, "kept" | "language"> & Partial<Shell>): Shell => ({
  now: 0,
  isVisible: true,
  isWide: false,
  isFullScreen: false,
  alertSupport: "unsupported",
  sheets: [],
  hasSheets: false,
  addresses: null,
  lanSite: null,
  making: null,
  unmade: null,
  handover: null,
  guess: null,
  newerBuild: null,
  departure: null,
  arrivalKey: null,
  call: null,
  ...facts,
});

export const topSheet = <Sheet>({ sheets }: Shell<Sheet>): ShellSheet | Sheet | undefined => sheets[sheets.length - 1];

export function reduceShell<Sheet extends { kind: string }>(
  { sheets }: Shell<Sheet>,
  event: ShellEvent<Sheet>,
): Partial<Shell<Sheet>> {
  switch (event.type) {
    case "facts":
      return event.facts;
    case "open": {
      const under = event.instead ? sheets.slice(0, -1) : sheets;
      return { sheets: [...under.filter(({ kind }) => kind !== event.sheet.kind), event.sheet] };
    }
    case "close":
      return { sheets: event.kind ? sheets.filter(({ kind }) => kind !== event.kind) : sheets.slice(0, -1) };
    case "close_all":
      return { sheets: [] };
    default:
      return {};
  }
}
