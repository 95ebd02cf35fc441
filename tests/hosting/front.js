// A proxy before Pebble, which adds what Debian's release of it lacks: renewal windows (RFC 9773), rate limits and a
// clock of its own.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:https";
import { text } from "node:stream/consumers";
import { tlsTo } from "../support/certificate.js";

const WINDOWS = "/renewal-info";

const json = (body, status = 200, headers = {}) => ({ status, headers, body: JSON.stringify(body) });
const adding = (answer, fields) => ({ ...answer, body: JSON.stringify({ ...JSON.parse(answer.body), ...fields }) });

export const problem = (status, kind, headers) => json({ type: `urn:ietf:params:acme:error:${kind}` }, status, headers);

export async function front(test, pebble) {
  const [cert, key] = [readFileSync(pebble.files.certificate), readFileSync(pebble.files.privateKey)];
  const acme = {
    /** How many milliseconds its clock is ahead. */
    lead: 0,
    /** The start and the end, if any, for a certificate's id. */
    window: () => undefined,
    /** The answer, if any, that an order gets in place of Pebble's. */
    refusal: () => undefined,
    asked: [],
    orders: [],
  };

  // Pebble makes its links from the Host header, so they lead back here.
  async function forward({ method, url: path, headers }, body) {
    const to = { ...tlsTo(pebble.port, cert), agent: false };
    const [answer] = await once(request({ ...to, method, path, headers }).end(body), "response");
    const { "content-length": _, "transfer-encoding": __, ...kept } = answer.headers;
    return { status: answer.statusCode, headers: kept, body: await text(answer) };
  }

  function windowOf(id) {
    acme.asked.push({ id, at: Date.now() });
    const [start, end] = acme.window(id)?.map((time) => new Date(time)) ?? [];
    return start ? json({ suggestedWindow: { start, end } }, 200, { "retry-after": 2 }) : problem(404, "malformed");
  }

  async function answerTo(asked) {
    const body = await text(asked);
    if (asked.url.startsWith(WINDOWS)) return windowOf(asked.url.slice(WINDOWS.length + 1));
    if (asked.url === "/dir") {
      return adding(await forward(asked, body), { renewalInfo: `https://${asked.headers.host}${WINDOWS}` });
    }
    if (asked.url !== "/order-plz") return forward(asked, body);
    const { replaces } = JSON.parse(Buffer.from(JSON.parse(body).payload, "base64url"));
    acme.orders.push({ replaces, at: Date.now() });
    return acme.refusal({ replaces }) || adding(await forward(asked, body), { replaces });
  }

  const server = createServer({ cert, key }, async (asked, response) => {
    // Pebble may be stopped first when the test ends.
    const { status, headers, body } = await answerTo(asked).catch(() => problem(502, "serverInternal"));
    response.writeHead(status, { ...headers, date: new Date(Date.now() + acme.lead).toUTCString() }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  test.after(() => server.close().closeAllConnections());
  acme.flags = pebble.flags.map((flag) => flag.replace(`:${pebble.port}/`, `:${server.address().port}/`));
  return acme;
}
