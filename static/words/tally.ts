import { opposite } from "../board/position.ts";
import type { Side, Tally } from "../net/protocol.d.ts";
import { t } from "./texts.ts";

/** How a room's games have gone, with `near`'s wins first. */
export function scoreOfGames(score: Tally, near: Side): string {
  const draws = score.draws > 0 ? ` · ${t("ended.draws", { count: score.draws })}` : "";
  return t("ended.tally", { score: `${score[near]}–${score[opposite(near)]}` }) + draws;
}
