import { BunWebSockets } from "@colyseus/bun-websockets";
import { serve } from "./server.js";

const transport = new BunWebSockets();
await serve(transport);
// The transport has no public way to tell the port that it was given.
console.log(`Colyseus is ready at http://127.0.0.1:${/** @type {any} */ (transport)._server.port}`);
