import type { JSX } from "preact";
import { Board } from "../../board/board.tsx";
import type { RowPit } from "../../board/position.ts";
import type { Game } from "../../net/protocol.d.ts";
import { Button, Problem } from "../../ui/controls.tsx";
import { pitLabel } from "../../words/notation.ts";
import { storyOf } from "../../words/story.ts";
import { errorText, t } from "../../words/texts.ts";
import type { Reader } from "../../words/voice.ts";
import type { Example, Variation } from "./lesson.ts";
import { isBusy, type Showing, useLearn } from "./state.ts";

/** A position on the real board, with a button for each line that can be played from it. The reader sits south. */
export function ExampleView({ game, topic, example }: { game: Game; topic: string; example: Example }): JSX.Element {
  const [{ showings }, dispatch] = useLearn();
  const [showing, { position = game.board, lines }] = [showings[topic], example];
  const { plyCount = 0, stepCount = 0 } = showing ?? {};
  const [plies, isPlaying] = [showing?.plies ?? [], isBusy(showing)];
  const reader: Reader = { game: game.name, seats: ["south"] };
  const firstMove = ({ moves }: Variation): RowPit => ({ side: position.turn ?? "south", pit: moves[0] });
  const play = (line: number): void => dispatch({ type: "play", topic, example, line });
  const show = (change: Partial<Showing>): void => dispatch({ type: "show", topic, change });
  const hasEnded = plies.length > 0 && !isPlaying;
  const loses = hasEnded && showing && lines[showing.line].loses;
  const label = (line: Variation): string =>
    hasEnded && lines.length === 1
      ? t("learn.again")
      : t(line.loses ? "learn.play_instead" : "learn.play", { pit: pitLabel(game.name, firstMove(line)) });
  return (
    <div class="example">
      <Board
        use="example"
        board={plies[plyCount - 1]?.board ?? position}
        reader={reader}
        marks={{ playable: isPlaying ? [] : lines.map(firstMove) }}
        sowing={plies[plyCount]}
        onPit={({ pit }) => play(lines.findIndex(({ moves }) => moves[0] === pit))}
        onStep={(count) => show({ stepCount: count })}
        onSown={() => show({ plyCount: plyCount + 1, stepCount: 0 })}
      />
      <div class="controls">
        {lines.map((line, at) => (
          <Button
            key={line.moves.join()}
            look={line.loses ? "" : "primary"}
            isIdle={isPlaying}
            onPress={() => play(at)}
          >
            {label(line)}
          </Button>
        ))}
      </div>
      <Problem text={showing?.problem && errorText(showing.problem)} />
      {/* A busy live region is read out once, when it is whole. */}
      <ol class="told" aria-live="polite" aria-busy={isPlaying}>
        {plies.slice(0, plyCount + 1).map((ply, at) => (
          <li key={ply}>{storyOf(ply, reader, at === plyCount ? stepCount : undefined)}</li>
        ))}
      </ol>
      <p class="verdict" role="status">
        {loses ? t("learn.loses", { count: loses }) : null}
      </p>
    </div>
  );
}
