// What the two players have said, and the ways to say more.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { opposite } from "../../../board/position.ts";
import type { ClientMessage, Phrase } from "../../../net/protocol.d.ts";
import { served } from "../../../net/site.ts";
import { Button, Form, flag } from "../../../ui/controls.tsx";
import { tidyLine } from "../../../ui/name-field.tsx";
import { useShield } from "../../../ui/taps.ts";
import { lineText } from "../../../words/chat.ts";
import { t } from "../../../words/texts.ts";
import { isOwn, nameOf, nearSide, sayOf } from "../../../words/voice.ts";
import { readerOf } from "../state/heard.ts";
import { hasPanel, showsPanel } from "../state/looks.ts";
import { useRoom } from "./context.ts";
import { PanelFrame } from "./panel.tsx";

const PHRASES: Phrase[] = ["hello", "good_luck", "well_played", "thanks", "oops", "one_moment", "good_game"];
/** The server takes 200 letters, and a Tamil letter or an emoji is several of what `maxlength` counts. */
const LONGEST_LINE = 800;

/** It stays drawn while it is closed, so that a draft is not lost. */
export function ChatPanel(): JSX.Element | null {
  const [room, dispatch] = useRoom();
  const [{ state, chat, link }, reader, own] = [room, readerOf(room), nearSide(room)];
  const isShown = showsPanel(room, "chat");
  const [log, input] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const foot = useShield<HTMLDivElement>(`${state.muted[own]}`);
  const lastOwn = chat.filter(({ side }) => side === own).pop();
  useLayoutEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [chat[chat.length - 1]?.version, isShown]);
  useLayoutEffect(() => {
    // The draft stays until the server has it, so a lost connection loses no words.
    if (lastOwn && input.current && tidyLine(input.current.value) === lineText(lastOwn)) input.current.value = "";
  }, [lastOwn?.version]);
  if (!hasPanel(room, "chat")) return null;

  const say = (command: ClientMessage): void => dispatch({ type: "command", command });
  const send = (text: string): void => {
    if (text) say({ type: "chat", text });
    input.current?.focus();
  };
  const silencer = [own, opposite(own)].find((side) => state.muted[side]);
  return (
    <PanelFrame panel="chat">
      <div class="lines" role="log" tabIndex={0} aria-label={t("chat.heading")} ref={log}>
        {chat.map((line) => (
          <p key={line.version} data-own={flag(isOwn(line.side, room))}>
            <span class="unseen">{nameOf(line.side, reader)}: </span>
            <span dir="auto">{lineText(line)}</span>
          </p>
        ))}
      </div>
      <fieldset hidden={Boolean(silencer)}>
        <div class="phrases">
          {PHRASES.map((phrase) => (
            <Button key={phrase} disabled={link !== "live"} onPress={() => say({ type: "chat", phrase })}>
              {t(`phrase.${phrase}`)}
            </Button>
          ))}
        </div>
        {served("chat") === "typed" && (
          <Form onSubmit={(typed) => send(tidyLine(typed("line")))}>
            <input
              name="line"
              maxLength={LONGEST_LINE}
              dir="auto"
              autocomplete="off"
              aria-label={t("chat.message")}
              placeholder={t("chat.message")}
              ref={input}
            />
            <Button type="submit" look="primary" disabled={link !== "live"}>
              {t("chat.send")}
            </Button>
          </Form>
        )}
      </fieldset>
      <div class="foot" ref={foot}>
        <p class="quiet" role="status">
          {silencer ? sayOf("chat.muted", silencer, reader) : t("chat.private")}
        </p>
        <Button
          look="plain"
          action="mute"
          disabled={link !== "live"}
          onPress={() => say({ type: "mute", muted: !state.muted[own] })}
        >
          {t(state.muted[own] ? "chat.unmute" : "chat.mute")}
        </Button>
      </div>
    </PanelFrame>
  );
}
