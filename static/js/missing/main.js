import { el, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";

startPage(() => {
  document.title = t("missing.heading");
  showPage(
    el("h1", {}, t("missing.heading")),
    el("a", { class: "button primary", href: siteUrl("").href }, t("missing.home")),
  );
});
