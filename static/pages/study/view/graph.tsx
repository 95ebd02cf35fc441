import type { JSX } from "preact";
import { branchOf } from "../../../moves/tree.ts";
import { t } from "../../../words/texts.ts";
import { nameOf } from "../../../words/voice.ts";
import { nearOf, readerOf } from "../state/analysis.ts";
import { isReviewed, markOf, movesToJudge, PASSES_MS } from "../state/review.ts";
import { useAnalysis } from "./context.ts";

/** The scale is a multiple of this, so that a close game looks close and the graph seldom jumps as it fills. */
const SCALE_STEP = 4;
/** A tap this near a mistake is meant for it. */
const SNAP_PX = 14;

/** Who was ahead after each move, with a dot on each mistake. The near side's lead points up. */
export function Graph(): JSX.Element | null {
  const [{ screen: analysis }, dispatch] = useAnalysis();
  const [{ verdicts, done }, total, near] = [analysis.review, movesToJudge(analysis.tree), nearOf(analysis)];
  if (total === 0) return null;
  const leads = verdicts.map(({ played }) => (played.side === near ? played.margin : -played.margin));
  const scale = Math.ceil(leads.reduce((most, lead) => Math.max(most, Math.abs(lead)), 1) / SCALE_STEP) * SCALE_STEP;
  const mistakes = verdicts.flatMap((verdict, index) => (markOf(verdict) ? index + 1 : []));
  const columns = (proven: boolean): string =>
    leads.map((lead, index) => (verdicts[index].played.proven === proven ? `M${index} 0V${-lead}h1V0` : "")).join("");
  const pick = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const at = ((clientX - left) / width) * total + 0.5;
    const [nearest] = [...mistakes].sort((one, other) => Math.abs(one - at) - Math.abs(other - at));
    const isMeant = (Math.abs(nearest - at) * width) / total < SNAP_PX;
    dispatch({ type: "go", id: isMeant ? nearest : Math.min(total, Math.max(1, Math.round(at))) });
  };
  const [name, led] = [nameOf(near, readerOf(analysis)), leads.filter((lead) => lead > 0).length];
  return (
    <figure class="graph">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrows and the list lead to the same moves. */}
      <svg
        role="img"
        aria-label={t("review.graph.summary", { name, led, total: leads.length, mistakes: mistakes.length })}
        viewBox={`0 ${-1.2 * scale} ${total} ${2.4 * scale}`}
        preserveAspectRatio="none"
        onClick={pick}
      >
        <path class="axis" d={`M0 0H${total}`} />
        <path class="estimate" d={columns(false)} />
        <path class="proven" d={columns(true)} />
        <path class="cursor" d={`M${branchOf(analysis.tree, analysis.cursor) - 0.5} ${-2 * scale}V${2 * scale}`} />
        <path class="mistakes" d={mistakes.map((id) => `M${id - 0.5} ${-leads[id - 1]}h0.001`).join("")} />
      </svg>
      {!isReviewed(analysis) && (
        <progress aria-label={t("review.progress")} value={done / (total * PASSES_MS.length)} />
      )}
      <figcaption class="quiet">{t("review.graph", { name, count: scale })}</figcaption>
    </figure>
  );
}
