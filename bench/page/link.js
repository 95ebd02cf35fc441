// A slow network: a TCP proxy on loopback, whose connections all share one line in each direction.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const ROUND_TRIP_MS = 400;
const BYTES_PER_MS = 700 / 8;
const SEGMENT = 1460;

/** One direction. Segments queue for it in the order that they come. */
class Line {
  delivered = 0;
  #freeAt = 0;
  #link;

  constructor(link) {
    this.#link = link;
  }

  /** Passes on what `from` sends, but nothing before `opensAt`. */
  carry(from, to, opensAt) {
    let last = sleep(Math.max(0, opensAt - performance.now()));
    const opened = last;
    const send = async (bytes, deliver) => {
      await opened;
      this.#freeAt = Math.max(this.#freeAt, performance.now()) + bytes / BYTES_PER_MS;
      const arrival = sleep(this.#freeAt + this.#link.roundTripMs / 2 - performance.now());
      // Timers of different lengths may fire out of order.
      last = Promise.all([last, arrival]).then(() => {
        this.delivered += bytes;
        deliver();
      });
    };
    from.on("data", (chunk) => {
      for (let at = 0; at < chunk.length; at += SEGMENT) {
        const segment = chunk.subarray(at, at + SEGMENT);
        send(segment.length, () => to.write(segment));
      }
    });
    from.on("end", () => send(0, () => to.end()));
    from.on("error", () => to.destroy());
  }
}

/** Listens on a free `port`, in front of `target`. It lasts as long as the process. */
export async function slowLink(target) {
  const link = { requests: 0, roundTripMs: ROUND_TRIP_MS };
  [link.up, link.down] = [new Line(link), new Line(link)];
  const options = { noDelay: true, allowHalfOpen: true };
  const proxy = createServer(options, (client) => {
    const server = connect({ ...options, host: target.hostname, port: target.port });
    // The handshake takes a round trip.
    link.up.carry(client, server, performance.now() + link.roundTripMs);
    link.down.carry(server, client, 0);
    client.on("data", (chunk) => {
      if (/^[A-Z]+ \S+ HTTP\/1\.1\r\n/.test(chunk.toString("latin1"))) link.requests++;
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  link.port = proxy.address().port;
  return link;
}
