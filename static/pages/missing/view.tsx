import type { JSX } from "preact";
import { siteUrl } from "../../net/site.ts";
import { t } from "../../words/texts.ts";

export function MissingView(): JSX.Element {
  return (
    <>
      <h1>{t("missing.heading")}</h1>
      <a class="button primary" href={siteUrl("")}>
        {t("missing.home")}
      </a>
    </>
  );
}
