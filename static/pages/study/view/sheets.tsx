// The ways into and out of the analysis board: a record, a link, and a game.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { SIDES } from "../../../board/position.ts";
import { roomOnDeviceWith } from "../../../kept/device.ts";
import { writeLink } from "../../../moves/link.ts";
import type { ErrorBody, Side } from "../../../net/protocol.d.ts";
import { Button, Field, Form, Problem, Segments } from "../../../ui/controls.tsx";
import { Modes } from "../../../ui/modes.tsx";
import { OwnNameField } from "../../../ui/name-field.tsx";
import { ClockField } from "../../../ui/options.tsx";
import { ShareLink } from "../../../ui/share.tsx";
import { Sheet } from "../../../ui/sheet.tsx";
import { sideLabel } from "../../../words/notation.ts";
import { faultText, hasText, t } from "../../../words/texts.ts";
import type { StudySheet } from "../state/page.ts";
import { useAnalysis } from "./context.ts";
import { Ways } from "./ways.tsx";

function recordFaultText(fault: ErrorBody): string {
  const { reason, line, move, text } = fault;
  if (!hasText(`record.fault.${reason}`)) return faultText(fault);
  const place = [line && t("record.line", { line }), move && t("record.move", { move })].filter(Boolean).join(", ");
  return [place && `${place}:`, t(`record.fault.${reason}`), text].filter(Boolean).join(" ");
}

function RecordSheet({ fault }: { fault?: ErrorBody }): JSX.Element {
  const [, dispatch] = useAnalysis();
  const picker = useRef<HTMLInputElement>(null);
  const onFile = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    currentTarget.value = "";
    if (file) dispatch({ type: "record", file });
  };
  return (
    <Sheet look="record" heading={t("study.record")}>
      <Form onSubmit={(typed) => dispatch({ type: "record", file: new Blob([typed("record")]) })}>
        <Field label={t("record.paste")}>
          <textarea name="record" rows={6} spellcheck={false} autocapitalize="off" />
        </Field>
        <Problem text={fault && recordFaultText(fault)} />
        <div class="ways">
          <Button type="submit" look="primary" action="open">
            {t("record.open")}
          </Button>
          <Button action="file" onPress={() => picker.current?.click()}>
            {t("record.file")}
          </Button>
        </div>
      </Form>
      <input type="file" hidden ref={picker} onChange={onFile} />
    </Sheet>
  );
}

function PlaySheet({ sheet }: { sheet: Extract<StudySheet, { kind: "play" }> }): JSX.Element {
  const [{ screen, fault }, dispatch] = useAnalysis();
  const { game, shown, opening } = screen;
  const { side = shown?.board.turn ?? "south", clock } = sheet;
  const change = (changes: Partial<typeof sheet>): void => dispatch({ type: "open", sheet: { ...sheet, ...changes } });
  return (
    <Sheet look="setup" heading={t("study.play")}>
      <Segments<Side>
        legend={t("study.side")}
        choices={SIDES.map((value) => ({ value, label: sideLabel(game.name, value) }))}
        chosen={side}
        onChoose={(side) => change({ side })}
      />
      <details>
        <summary>{t("home.options")}</summary>
        <div class="folded">
          <ClockField clock={clock} onChoose={(clock) => change({ clock })} />
          <OwnNameField />
        </div>
      </details>
      {opening ? <Modes room={{ ...opening, side, clock }} /> : <Problem text={fault && faultText(fault)} />}
    </Sheet>
  );
}

export function StudySheetView({ sheet }: { sheet: StudySheet }): JSX.Element {
  const [{ screen: analysis, kept }] = useAnalysis();
  // Nobody else can open a room on this device, so the link then holds the whole game.
  const room = analysis.room && !roomOnDeviceWith(kept, analysis.room.id) ? analysis.room : undefined;
  switch (sheet.kind) {
    case "record":
      return <RecordSheet fault={sheet.fault} />;
    case "play":
      return <PlaySheet sheet={sheet} />;
    case "link":
      return (
        <Sheet look="position" heading={t("share.position")}>
          <ShareLink kind="position" path={`study${writeLink({ ...analysis, room }, { at: analysis.cursor })}`} />
        </Sheet>
      );
    case "menu":
      return (
        <Sheet look="onward" heading={t("menu.heading")}>
          <Ways />
        </Sheet>
      );
  }
}
