import { parsed } from "../../kept/storage.ts";
import { readFromTab } from "../../kept/tab.ts";
import { startPage } from "../../ui/page.tsx";
import { sheetsWith } from "../../ui/shell-sheets.tsx";
import { t } from "../../words/texts.ts";
import { followAddress } from "./effects/address.ts";
import { followAnalysis } from "./effects/analysis.ts";
import { followEditor } from "./effects/editor.ts";
import { followRecords } from "./effects/record.ts";
import type { StudyEvent, StudyPage, StudySheet } from "./state/page.ts";
import { holds, reduceStudy } from "./state/reduce.ts";
import { StudyView } from "./view/screen.tsx";
import { StudySheetView } from "./view/sheets.tsx";

startPage<StudyPage, StudyEvent, StudySheet>({
  start: (shell) => ({
    ...shell,
    games: null,
    screen: { kind: "opening", fragment: location.hash },
    fault: null,
    doubts: (parsed(readFromTab("doubts")) ?? null) as StudyPage["doubts"],
  }),
  reduce: reduceStudy,
  effects(store) {
    for (const follow of [followAddress, followAnalysis, followEditor, followRecords]) follow(store);
  },
  isSettled: ({ games, fault }) => games !== null || fault !== null,
  View: StudyView,
  sheets: sheetsWith(StudySheetView),
  holds,
  title: () => t("study.title"),
  game: ({ screen }) => ("game" in screen ? screen.game.name : undefined),
  focusAfterLoss: ['.pit[aria-disabled="false"]', "button.pit"],
});
