import { usePage } from "../../../ui/context.ts";
import type { Analysis, StudyEvent, StudyPage } from "../state/page.ts";

export const useStudy = usePage<StudyPage, StudyEvent>;

/** For the views that are drawn only with an analysis. */
export const useAnalysis = usePage<StudyPage & { screen: Analysis }, StudyEvent>;
