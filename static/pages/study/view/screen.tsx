import type { JSX } from "preact";
import { Problem } from "../../../ui/controls.tsx";
import { faultText, t } from "../../../words/texts.ts";
import { AnalysisView } from "./analysis.tsx";
import { useStudy } from "./context.ts";
import { EditorView } from "./editor.tsx";
import { RoomLink } from "./ways.tsx";

export function StudyView(): JSX.Element {
  const [{ screen, fault }] = useStudy();
  if (screen.kind === "analysis") return <AnalysisView />;
  if (screen.kind === "editor") return <EditorView editor={screen} />;
  if (screen.kind === "opening") {
    return (
      <div class="connecting">
        <p class="quiet">{t("link.connecting")}</p>
        <Problem text={fault && faultText(fault)} />
      </div>
    );
  }
  const why = screen.kind === "refused" ? screen.why : null;
  return (
    <section class="gone">
      <h1>{!why ? t("study.live") : typeof why === "string" ? t(`study.fault.${why}`) : faultText(why)}</h1>
      {screen.kind === "live" && <RoomLink watchId={screen.watchId} />}
      <a class="button" href="#at=0">
        {t("study.fresh")}
      </a>
    </section>
  );
}
