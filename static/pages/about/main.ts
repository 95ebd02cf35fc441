import { startPage } from "../../ui/page.tsx";
import type { Shell } from "../../ui/shell.ts";
import { t } from "../../words/texts.ts";
import { AboutView } from "./view.tsx";

startPage<Shell, never, never>({
  start: (shell) => ({ ...shell, addresses: "wanted" }),
  View: AboutView,
  title: () => `${t("home.about")} · Siembra`,
});
