import type { JSX } from "preact";
import type { Happening } from "../../../net/protocol.d.ts";
import { Button } from "../../../ui/controls.tsx";
import { useShield } from "../../../ui/taps.ts";
import { scoreText } from "../../../words/story.ts";
import { t, timeAgo } from "../../../words/texts.ts";
import { type Reader, sayOf } from "../../../words/voice.ts";
import { readerOf } from "../state/heard.ts";
import { showsRecap } from "../state/looks.ts";
import { missedOf } from "../state/missed.ts";
import { useRoom } from "./context.ts";

function sentence(happening: Happening, reader: Reader): string {
  switch (happening.kind) {
    case "joined":
      return sayOf("recap.joined", happening.side, reader);
    case "moves":
      return sayOf("recap.moves", happening.side, reader, { count: happening.count });
    case "round":
      return t("recap.round", { round: happening.round, score: scoreText(happening.seeds, reader) });
    case "declined":
      return t(`recap.declined.${happening.offer}`);
    default:
      return t(`recap.${happening.kind}`);
  }
}

/** The card that tells someone who comes back what the board alone cannot. */
export function Recap(): JSX.Element {
  const [room, dispatch] = useRoom();
  const happenings = missedOf(room)?.recap ?? [];
  const card = useShield<HTMLDivElement>(happenings.length);
  return (
    <div class="overlay recap" role="status" ref={card}>
      {showsRecap(room) && (
        <>
          <strong>{t("recap.heading")}</strong>
          <ul>
            {happenings.map((happening) => (
              <li key={`${happening.version} ${happening.kind}`}>
                {sentence(happening, readerOf(room))} <small>{timeAgo(happening.time, room.now)}</small>
              </li>
            ))}
          </ul>
          <Button action="read" onPress={() => dispatch({ type: "recap_read" })}>
            {t("news.ok")}
          </Button>
        </>
      )}
    </div>
  );
}
