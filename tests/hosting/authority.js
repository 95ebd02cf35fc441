// Pebble, Let's Encrypt's test authority, on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:https";
import { text } from "node:stream/consumers";
import { selfSigned, tlsTo } from "../support/certificate.js";
import { freePort } from "../support/ports.js";
import { findProgram } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { until } from "../support/until.js";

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
      child = spawn(findProgram("pebble"), ["-config", file("pebble.json")], { env });
      child.stdout.on("data", (chunk) => {
        log += chunk;
      });
      const root = () => once(get({ ...tlsTo(admin, ca), path: "/roots/0" }), "response");
      return until("the authority", async () => text((await root())[0]));
    },
    async stop() {
      child.kill();
      await once(child, "exit");
    },
  };
}
