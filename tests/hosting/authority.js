// Pebble, Let's Encrypt's test authority, on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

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

/** Tries until it gives something. */
export async function until(what, attempt) {
  let last;
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(100)) {
    try {
      last = await attempt();
      if (last) return last;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`Gave up on ${what}: ${last}`);
}

/** A self-signed certificate for localhost. */
export function selfSigned(cert, key) {
  const kind = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  const fields = ["-addext", "subjectAltName=DNS:localhost", "-addext", "basicConstraints=critical,CA:FALSE"];
  execFileSync("openssl", [...kind, ...fields, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return readFileSync(cert);
}

export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "siembra-https-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return (name) => join(folder, name);
}

/** It checks a domain at `tlsPort`, and its certificates last `seconds`. It runs only once started. */
export async function authority(test, tlsPort, seconds) {
  const [file, port, admin] = [scratch(test), await freePort(), await freePort()];
  const [certificate, privateKey] = [file("cert.pem"), file("key.pem")];
  const ca = selfSigned(certificate, privateKey);
  const addresses = { listenAddress: `127.0.0.1:${port}`, managementListenAddress: `127.0.0.1:${admin}` };
  const pebble = { ...addresses, certificate, privateKey, tlsPort, httpPort: 1, certificateValidityPeriod: seconds };
  writeFileSync(file("pebble.json"), JSON.stringify({ pebble }));
  let child;
  let log = "";
  test.after(() => child?.kill());
  return {
    port,
    files: { certificate, privateKey },
    flags: ["--domain", "localhost", "--acme-directory", `https://localhost:${port}/dir`, "--acme-ca", certificate],
    count: (words) => log.split(words).length - 1,
    /** Resolves to the root of what it issues. */
    start() {
      const env = { ...process.env, PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0", PEBBLE_AUTHZREUSE: "0" };
      child = spawn("pebble", ["-config", file("pebble.json")], { env });
      child.stdout.on("data", (chunk) => {
        log += chunk;
      });
      const root = () =>
        once(get({ host: "127.0.0.1", servername: "localhost", port: admin, path: "/roots/0", ca }), "response");
      return until("the authority", async () => text((await root())[0]));
    },
    async stop() {
      child.kill();
      await once(child, "exit");
    },
  };
}
