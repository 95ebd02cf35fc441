import { usePage } from "../../../ui/context.ts";
import type { KnownRoom, RoomEvent } from "../state/room.ts";

/** For the views that are drawn only once the server has told of the room. */
export const useRoom = usePage<KnownRoom, RoomEvent>;
