// A stand-in push service on loopback. It checks each signature and decrypts each message with other parties' libraries.

import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { importJWK, jwtVerify } from "jose";

const PATIENCE_MS = 90_000;

/** One browser's subscription, and all that has been sent to it. */
class Inbox extends EventEmitter {
  requests = [];
  curve = createECDH("prime256v1");
  auth = randomBytes(16).toString("base64url");

  /** `answers` are the statuses to give first, or each a `status` with `headers` and a `body`. With "never" it does not answer. */
  constructor(endpoint, answers) {
    super();
    this.answers = answers;
    this.subscription = { endpoint, keys: { p256dh: this.curve.generateKeys("base64url"), auth: this.auth } };
  }

  /** Waits for the request of this number, from 0. */
  async request(number = 0) {
    while (!this.requests[number]) await once(this, "request", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return this.requests[number];
  }

  async kind(number = 0) {
    return (await this.request(number)).alert.kind;
  }
}

async function read(headers, sealed, inbox, origin) {
  const [, token, key] = headers.authorization.match(/^vapid t=(\S+), k=(\S+)$/);
  const point = Buffer.from(key, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const publicKey = await importJWK({ kty: "EC", crv: "P-256", x, y }, "ES256");
  const { payload: claims } = await jwtVerify(token, publicKey, { audience: origin, requiredClaims: ["exp", "sub"] });
  assert.equal(headers["content-encoding"], "aes128gcm");
  const secrets = { version: "aes128gcm", privateKey: inbox.curve, authSecret: inbox.auth };
  const text = ece.decrypt(sealed, secrets).toString();
  return { headers, key, claims, text, alert: JSON.parse(text) };
}

export async function startService() {
  const inboxes = [];
  const server = createServer(async (request, response) => {
    const inbox = inboxes[Number(request.url.slice(1))];
    // A test may kill the server in the middle of a request.
    const sealed = await buffer(request).catch(() => null);
    if (!sealed) return;
    inbox.requests.push(await read(request.headers, sealed, inbox, origin));
    const answer = inbox.answers.shift() ?? 201;
    const { status = answer, headers, body } = answer;
    if (answer !== "never") response.writeHead(status, { location: request.url, ...headers }).end(body);
    inbox.emit("request");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    inbox: (...answers) => inboxes[inboxes.push(new Inbox(`${origin}/${inboxes.length}`, answers)) - 1],
    close: () => server.close().closeAllConnections(),
  };
}
