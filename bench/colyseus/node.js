import { WebSocketTransport } from "@colyseus/ws-transport";
import { serve } from "./server.js";

// As often as Siembra pings. The default is 3 s.
const transport = new WebSocketTransport({ pingInterval: 30_000 });
await serve(transport);
const http = /** @type {import("node:http").Server} */ (transport.server);
// Under load, the default of 5 s would close connections that the client is about to use.
http.keepAliveTimeout = 120_000;
const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
console.log(`Colyseus is ready at http://127.0.0.1:${port}`);
