// The sheets that any page can open.

import type { JSX } from "preact";
import { keep } from "../kept/keeper.ts";
import { CHOICES, type Choice, chosen } from "../kept/settings.ts";
import { t } from "../words/texts.ts";
import { alertStatus, turnAlertsOn } from "./alerts.ts";
import { ArrivalSheet, CarryButton, CarrySheet } from "./carry.tsx";
import { useShell } from "./context.ts";
import { Button, Segments } from "./controls.tsx";
import { AboutLink } from "./links.tsx";
import { PasswordSheet } from "./making.tsx";
import { Languages } from "./masthead.tsx";
import { Sheet } from "./sheet.tsx";
import type { ShellSheet } from "./shell.ts";

const KINDS: ShellSheet["kind"][] = ["settings", "languages", "install", "carry", "password", "arrival"];

/** Each setting's values, in the order shown. */
const SHOWN: Record<Choice, readonly string[]> = { ...CHOICES, speed: ["slow", "normal", "fast", "instant"] };

export const isShellSheet = (sheet: { kind: string }): sheet is ShellSheet => KINDS.some((kind) => kind === sheet.kind);

const choicesOf = (name: string, values: readonly string[]): { value: string; label: string }[] =>
  values.map((value) => ({ value, label: t(`settings.${name}.${value}`) }));

/** The switch, or why there can be none. */
function AlertsField(): JSX.Element {
  const [state, dispatch] = useShell();
  const status = alertStatus(state);
  if (status === "install") {
    return (
      <Button action="install" onPress={() => dispatch({ type: "open", sheet: { kind: "install" } })}>
        {t("install.heading")}
      </Button>
    );
  }
  if (!["on", "off", "ask"].includes(status)) return <p class="quiet">{t(`alerts.${status}`)}</p>;
  return (
    <Segments
      legend={t("settings.alerts")}
      choices={choicesOf("alerts", ["on", "off"])}
      chosen={status === "on" ? "on" : "off"}
      onChoose={(value) => (value === "on" ? turnAlertsOn(dispatch) : keep("setting", "alerts", "off"))}
    />
  );
}

function SettingsSheet({ hasLanguages }: { hasLanguages: boolean }): JSX.Element {
  const [{ kept, isFullScreen }, dispatch] = useShell();
  const toggleFullScreen = (): void => {
    dispatch({ type: "close" });
    (isFullScreen ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(console.warn);
  };
  return (
    <Sheet look="settings" heading={t("settings.heading")}>
      {hasLanguages && <Languages tags={Object.keys(LANGUAGE_NAMES)} />}
      {(Object.keys(SHOWN) as Choice[]).map((name) => (
        <Segments
          key={name}
          legend={t(`settings.${name}`)}
          choices={choicesOf(name, SHOWN[name])}
          chosen={chosen(kept, name)}
          onChoose={(value) => keep("setting", name, value)}
        />
      ))}
      <AlertsField />
      <div class="ways">
        <CarryButton />
        {document.fullscreenEnabled && (
          <Button onPress={toggleFullScreen}>
            {t(isFullScreen ? "settings.leave_full_screen" : "settings.full_screen")}
          </Button>
        )}
      </div>
      <AboutLink />
    </Sheet>
  );
}

export function ShellSheetView({ sheet, isMastheadBare }: { sheet: ShellSheet; isMastheadBare: boolean }): JSX.Element {
  switch (sheet.kind) {
    case "settings":
      return <SettingsSheet hasLanguages={isMastheadBare} />;
    case "languages":
      return (
        <Sheet look="language-list" heading={t("settings.language")}>
          <Languages tags={Object.keys(LANGUAGE_NAMES)} />
        </Sheet>
      );
    case "install":
      // An iPhone gives alerts only to an app on its Home Screen, whose storage is apart from Safari's.
      return (
        <Sheet look="install" heading={t("install.heading")}>
          <ol>
            {["share", "open", "games"].map((step) => (
              <li key={step}>{t(`install.${step}`)}</li>
            ))}
          </ol>
          <CarryButton />
        </Sheet>
      );
    case "carry":
      return <CarrySheet />;
    case "arrival":
      return <ArrivalSheet problem={sheet.problem} />;
    case "password":
      return <PasswordSheet order={sheet.order} wasWrong={sheet.wasWrong} />;
  }
}
