// Offers, requests for a seat and news of them, one at a time. They never take the focus from the board.

import type { JSX } from "preact";
import { opposite } from "../../../board/position.ts";
import { keep } from "../../../kept/keeper.ts";
import type { ClientMessage, Offer } from "../../../net/protocol.d.ts";
import { alertStatus, turnAlertsOn } from "../../../ui/alerts.ts";
import { goTo } from "../../../ui/back.ts";
import { Button, flag, Tool } from "../../../ui/controls.tsx";
import { useShield } from "../../../ui/taps.ts";
import { countText } from "../../../words/story.ts";
import { errorText, isolated, t } from "../../../words/texts.ts";
import { shortened } from "../../../words/voice.ts";
import { changeVisit } from "../effects/keeping.ts";
import { readerOf, strangers } from "../state/heard.ts";
import { hasNotice, ownRoomId, type Prompt, promptOf } from "../state/looks.ts";
import type { KnownRoom, RoomEvent } from "../state/room.ts";
import { useRoom } from "./context.ts";
import { late } from "./late.ts";
import { tellThem } from "./passing-on.ts";

/** The answers are by their texts' keys. */
type Wording = [text: string, answers: Record<string, () => void>];

function offerText(room: KnownRoom, { kind, by, undoes, setup }: Offer): string {
  const { names, board, last_offer } = room.state;
  const details =
    kind === "count" ? countText(board, readerOf(room)) : ((setup && late.changesText?.(room, setup)) ?? "");
  if (room.seats.includes(by)) return `${t(`offer.${kind}.sent`)} ${details}`.trim();
  const name = names[by] ? isolated(shortened(names[by])) : t("name.your_opponent");
  const count = undoes?.[opposite(by)] ?? 0;
  const parts = [
    t(`offer.${kind}`, { name }),
    details,
    count > 0 && t("offer.undoes_yours", { count }),
    last_offer?.ending === "replaced" && t("offer.instead"),
  ];
  return parts.filter(Boolean).join(" ");
}

function wordingOf(prompt: Prompt, room: KnownRoom, dispatch: (event: RoomEvent) => void): Wording {
  const { id, state } = room;
  const { offer, seat_request } = state as { offer: Offer; seat_request: { code: string } };
  const on = (event: RoomEvent) => (): void => dispatch(event);
  const putOff = on({ type: "put_away", name: "suggestion" });
  const yesOrNo = (answer: (accept: boolean) => ClientMessage): Wording[1] => ({
    "offer.accept": on({ type: "command", command: answer(true) }),
    "offer.decline": on({ type: "command", command: answer(false) }),
  });
  switch (prompt) {
    case "waits_for_seat":
      return [t("seat.wait", { code: room.seatCode }), { "menu.cancel": on({ type: "stop_asking" }) }];
    case "offer":
      return [
        offerText(room, offer),
        yesOrNo((accept) => ({ type: "answer", kind: offer.kind, accept, version: state.version })),
      ];
    case "own_offer":
      return [offerText(room, offer), { "offer.withdraw": on({ type: "command", command: { type: "withdraw" } }) }];
    case "seat_request":
      return [
        t("seat.asked", { code: seat_request.code }),
        yesOrNo((accept) => ({ type: "admit", code: seat_request.code, accept })),
      ];
    case "strangers": {
      const { newest, keys, deeds } = strangers(room);
      const done = new Set(deeds.map(({ deed, count }) => t(`deed.${deed}`, { count })));
      const trust = (): void => keep("trusted", id, newest);
      if (keys.length === 0) return [[t("seat.removed"), ...done].join(" "), { "news.ok": trust }];
      return [
        [t("seat.added"), ...done].join(" "),
        { "seat.added.mine": trust, "seat.added.revoke": on({ type: "remove_devices", newest }) },
      ];
    }
    case "unseated":
      return [
        t(state.status === "waiting" ? "news.freed" : "news.unseated"),
        { "news.ok": () => changeVisit(id, { wasUnseated: undefined }) },
      ];
    case "news":
      return [t(`news.${room.news}`), { "news.ok": on({ type: "news_read" }) }];
    case "own_seat":
      return [t("seat.own"), { "seat.own.take": () => goTo(`r/${ownRoomId(room)}`), "seat.own.watch": putOff }];
    case "alerts": {
      const status = alertStatus(room);
      const tell = { "tell.button": (): void => tellThem(room, dispatch) };
      if (status === "ask")
        return [t("alerts.offer"), { "alerts.accept": () => turnAlertsOn(dispatch), "alerts.later": putOff }];
      if (status !== "install")
        return [`${t(`alerts.${status}`)} ${t("tell.by_hand")}`, { ...tell, "news.ok": putOff }];
      const explain = (): void => {
        putOff();
        dispatch({ type: "open", sheet: { kind: "install" } });
      };
      return [t("alerts.install"), { ...tell, "install.how": explain }];
    }
  }
}

export function PromptCard(): JSX.Element {
  const [room, dispatch] = useRoom();
  // Nobody is asked to accept terms that cannot be told yet.
  const prompt = room.state.offer?.setup && !late.changesText ? null : promptOf(room);
  const [text, answers] = prompt ? wordingOf(prompt, room, dispatch) : ["", {}];
  const card = useShield<HTMLDivElement>(text);
  return (
    <div
      class="prompt"
      role="status"
      data-prompt={prompt}
      data-terms={flag(prompt?.endsWith("offer") && room.state.offer?.setup)}
      ref={card}
    >
      {prompt && <p>{text}</p>}
      {prompt && (
        <div key={text}>
          {Object.entries(answers).map(([key, answer]) => (
            <Button key={key} look={key.endsWith(".accept") ? "primary" : ""} onPress={answer}>
              {t(key)}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

/** What is wrong, if anything: a refusal, which can be closed, or a lost connection. */
export function Notice(): JSX.Element {
  const [room, dispatch] = useRoom();
  const { problem, clock, seats } = room;
  const lost = t(seats.some((side) => side === clock?.running) ? "link.lost_on_clock" : "link.lost");
  return (
    <div class="problem notice" role="alert">
      {hasNotice(room) && <p>{problem ? errorText(problem) : lost}</p>}
      {problem && (
        <Tool
          action="problem-read"
          icon="close"
          label={t("sheet.close")}
          onPress={() => dispatch({ type: "problem", code: null })}
        />
      )}
    </div>
  );
}
