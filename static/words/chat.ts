import type { ChatLine } from "../net/protocol.d.ts";
import { t } from "./texts.ts";

export const lineText = (line: ChatLine): string => ("text" in line ? line.text : t(`phrase.${line.phrase}`));
