import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** A self-signed certificate for localhost. */
export function selfSigned(cert, key) {
  const kind = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  const fields = ["-addext", "subjectAltName=DNS:localhost", "-addext", "basicConstraints=critical,CA:FALSE"];
  execFileSync("openssl", [...kind, ...fields, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return readFileSync(cert);
}

/** Options for a connection to a port on loopback, whose certificate for localhost comes from `ca`. */
export const tlsTo = (port, ca) => ({ host: "127.0.0.1", servername: "localhost", port, ca });
