import { writeLink } from "../../../moves/link.ts";
import { nearSide } from "../../../words/voice.ts";
import { readerOf, reduceAnalysis } from "./analysis.ts";
import { editorLink, reduceEditor } from "./editor.ts";
import type { Screen, StudyEvent, StudyPage, StudySheet } from "./page.ts";
import { moveToBetter } from "./review.ts";

export function reduceStudy(page: StudyPage, event: StudyEvent, now: number): StudyPage {
  const { screen } = page;
  switch (event.type) {
    case "address":
      return { ...page, screen: { kind: "opening", fragment: event.fragment }, sheets: [], fault: null };
    case "opened":
      return { ...page, games: event.games, screen: event.screen, fault: null };
    case "doubted":
      return { ...page, doubts: event.doubts };
    case "fault":
      return { ...page, fault: event.fault };
    default:
      if (screen.kind === "analysis") return { ...page, screen: reduceAnalysis(screen, event) };
      return screen.kind === "editor" ? { ...page, screen: reduceEditor(screen, event, now) } : page;
  }
}

export function holds({ screen }: StudyPage, { kind }: StudySheet): boolean {
  return screen.kind === "analysis" && (kind !== "play" || screen.shown?.board.turn !== null);
}

/** The fragment from which a fresh load would show the same. */
export function addressOf(screen: Screen): string {
  if (screen.kind === "editor") return editorLink(screen, { edit: 1 });
  if (screen.kind !== "analysis") return screen.fragment;
  const { seeksWorst, cursor, trying, isEngineOn, near } = screen;
  return writeLink(screen, {
    engine: isEngineOn && 1,
    near: near !== nearSide(readerOf(screen)) && near,
    at: !seeksWorst && cursor,
    try: moveToBetter(screen) && trying,
  });
}
