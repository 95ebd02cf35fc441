import { startPage } from "../../ui/page.tsx";
import type { Shell } from "../../ui/shell.ts";
import { sheetsWith } from "../../ui/shell-sheets.tsx";
import { t } from "../../words/texts.ts";
import { MissingView } from "./view.tsx";

startPage<Shell, never, never>({
  start: (shell) => shell,
  View: MissingView,
  sheets: sheetsWith(),
  title: () => t("missing.heading"),
});
