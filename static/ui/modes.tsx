// Whom to play: a friend, the computer at a step of its ladder, or someone at the same device.

import type { JSX } from "preact";
import { find, type Kept, listOf } from "../kept/entries.ts";
import { changeSetup, TOP_STEP } from "../kept/ladder.ts";
import { playerName } from "../kept/settings.ts";
import type { Mode, NewRoom } from "../net/protocol.d.ts";
import { t } from "../words/texts.ts";
import { LEVELS } from "../words/voice.ts";
import { useShell } from "./context.ts";
import { Button, flag } from "./controls.tsx";
import { MakingProblem, useMaking } from "./making.tsx";

const STEPS = Array.from({ length: TOP_STEP }, (_, index) => index + 1);
const NEWCOMERS_STEP = 2;

const valueOfStep = (step: number): string => LEVELS[step] ?? String(step);

/** The reader's own choice, or else the next step up. `level` is the one choice that earlier releases kept. */
function stepFor(kept: Kept, game: string): number {
  const beaten = find(kept, "climb", game)?.beaten;
  const earlier = STEPS.find((step) => valueOfStep(step) === find(kept, "setting", "level"));
  return find(kept, "setup", game)?.strength ?? (beaten ? Math.min(beaten + 1, TOP_STEP) : (earlier ?? NEWCOMERS_STEP));
}

/** Someone who has never finished a game against the computer opens, so that they see the board before it changes. */
export const isNewcomer = (kept: Kept): boolean => listOf(kept, "climb").length === 0;

/** How far the reader has climbed, once they have played the computer. */
export function Climb({ game }: { game: string }): JSX.Element | null {
  const [{ kept }] = useShell();
  const climb = find(kept, "climb", game);
  if (!climb) return null;
  const label = t("level.beaten", { step: climb.beaten, top: TOP_STEP });
  return (
    <span class="climb">
      <span role="img" aria-label={label} title={label}>
        {STEPS.map((step) => (
          <i key={step} data-beaten={flag(step <= climb.beaten)} />
        ))}
      </span>
      {t("level.record", { ...climb })}
    </span>
  );
}

/** Each of its buttons makes the room and goes to it. */
export function Modes({ room }: { room: NewRoom }): JSX.Element {
  const [{ kept }] = useShell();
  const { makeRoom, isBusyFor } = useMaking();
  const { game } = room;
  const strength = stepFor(kept, game);
  const opens = !room.first && !room.position && !room.moves && isNewcomer(kept);
  const terms: Record<Mode, Partial<NewRoom>> = {
    online: { name: playerName(kept) },
    computer: { name: playerName(kept), strength, ...(opens && { first: "south" }) },
    local: {},
  };
  const button = (mode: Mode): JSX.Element => (
    <Button
      look={mode === "online" ? "primary" : ""}
      data-mode={mode}
      icon={mode}
      disabled={isBusyFor(mode)}
      onPress={() => makeRoom({ ...room, ...terms[mode], mode })}
    >
      {t(`home.mode.${mode}`)}
    </Button>
  );
  return (
    <>
      <div class="modes">
        {button("online")}
        <div class="versus">
          <select
            name="level"
            aria-label={t("home.level")}
            value={valueOfStep(strength)}
            onChange={({ currentTarget }) => changeSetup(game, { strength: STEPS[currentTarget.selectedIndex] })}
          >
            {STEPS.map((step) => (
              <option key={step} value={valueOfStep(step)}>
                {LEVELS[step] ? `${step} · ${t(`level.${LEVELS[step]}`)}` : t("level.step", { step })}
              </option>
            ))}
          </select>
          {button("computer")}
        </div>
        <Climb game={game} />
        {button("local")}
      </div>
      <MakingProblem game={game} />
    </>
  );
}
