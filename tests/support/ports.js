import { once } from "node:events";
import { createServer } from "node:net";

/** The system may offer a port again before the test that was given it has begun to listen. */
const given = new Set();

export async function freePort() {
  for (let tries = 0; tries < 100; tries += 1) {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    const isNew = !given.has(port);
    given.add(port);
    await new Promise((resolve) => server.close(resolve));
    if (isNew) return port;
  }
  throw new Error("The system offers no port that has not been given out.");
}
