import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Tool } from "../../../ui/controls.tsx";
import { t } from "../../../words/texts.ts";
import { type Panel, showsPanel } from "../state/looks.ts";
import { useRoom } from "./context.ts";

/** The moves or the chat. On a phone it takes only the board's place, so that the clocks and prompts stay in reach. */
export function PanelFrame({ panel, children }: { panel: Panel; children: ComponentChildren }): JSX.Element {
  const [room, dispatch] = useRoom();
  const frame = useRef<HTMLElement>(null);
  const isOverBoard = room.panel === panel;
  useLayoutEffect(() => {
    if (!isOverBoard) return;
    frame.current?.focus();
    return () => document.querySelector<HTMLElement>(`.bar [data-action="${panel}"]`)?.focus();
  }, [isOverBoard]);
  return (
    <section
      class={`panel ${panel}`}
      aria-label={t(`${panel}.heading`)}
      tabIndex={-1}
      hidden={!showsPanel(room, panel)}
      ref={frame}
    >
      <header>
        <h2>{t(`${panel}.heading`)}</h2>
        {isOverBoard && (
          <Tool
            action="close"
            icon="close"
            label={t("sheet.close")}
            onPress={() => dispatch({ type: "panel", panel: null })}
          />
        )}
      </header>
      <div class="panel-body">{children}</div>
    </section>
  );
}
