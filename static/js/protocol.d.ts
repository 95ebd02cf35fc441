export type * from "../net/protocol.d.ts";
