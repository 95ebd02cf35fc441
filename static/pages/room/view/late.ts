// The views that come with the sheets, after the first view. Until then, what needs them is not drawn.

import type { ComponentType } from "preact";
import type { ChangedTerms } from "../../../net/protocol.d.ts";
import type { KnownRoom } from "../state/room.ts";

export interface LateViews {
  ChatPanel: ComponentType;
  ResultCard: ComponentType;
  changesText(room: KnownRoom, changes: ChangedTerms): string;
}

export const late: Partial<LateViews> = {};
