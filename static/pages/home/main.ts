import { startPage } from "../../ui/page.tsx";
import { sheetsWith } from "../../ui/shell-sheets.tsx";
import { t } from "../../words/texts.ts";
import { followHome } from "./effects.ts";
import { LEADING } from "./games.tsx";
import { type Home, type HomeEvent, type HomeSheet, reduceHome, rowsOf } from "./state.ts";
import { HomeSheetView, HomeView } from "./view.tsx";

startPage<Home, HomeEvent, HomeSheet>({
  start: (shell) => ({ ...shell, games: null, problem: null, rooms: {}, isOlderOpen: false, removed: [] }),
  reduce: reduceHome,
  effects: followHome,
  isSettled: ({ games, problem }) => games !== null || problem !== null,
  isBusy: ({ removed }) => removed.length > 0,
  View: HomeView,
  sheets: sheetsWith(HomeSheetView),
  title(home) {
    const waiting = rowsOf(home).filter(({ awaited }) => awaited).length;
    return (waiting > 0 ? `(${waiting}) ` : "") + t("home.title");
  },
  // The first is played everywhere, and has no language of its own.
  game: ({ games }) => games?.[LEADING - 1].name,
  focusAfterLoss: [".yours:not([hidden]) h2", ".tab"],
});
