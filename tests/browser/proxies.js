// The real nginx and Caddy, running the recipes in deploy/ without privileges, on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { selfSigned } from "../support/certificate.js";
import { freePort } from "../support/ports.js";
import { findProgram } from "../support/programs.js";
import { inRepository, read } from "../support/repository.js";
import { expect } from "./fixtures.js";

const NAME = "siembra.test";
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : null;
const readRecipe = (file) => read(`deploy/${file}`);

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  const connected = once(socket, "connect").then(() => true);
  return connected.catch(() => false).finally(() => socket.destroy());
}

class ReverseProxy {
  folder = mkdtempSync(join(tmpdir(), "siembra-proxy-"));
  log = "";

  /** @param edit spoils the recipe, for tests of what a mistake looks like */
  async start(file, server, edit = (recipe) => recipe) {
    await this.#choosePort();
    const recipe = readRecipe(file);
    const flags = recipe.match(/^# +siembra --listen \S+ (.+)$/m)[1];
    await server.configure(...flags.replace("https://example.org", this.origin).split(" "));
    await this.#run(edit(recipe).replaceAll("127.0.0.1:8080", `127.0.0.1:${server.port}`));
  }

  /** Stands before running servers, which the recipe calls node1, node2 and so on. */
  async balance(file, nodes) {
    await this.#choosePort();
    await this.#run(readRecipe(file).replace(/node(\d):8080/g, (_, n) => `127.0.0.1:${nodes[n - 1].port}`));
  }

  async #choosePort() {
    this.port = await freePort();
    this.origin = `${this.scheme}://${NAME}:${this.port}`;
  }

  async #run(recipe) {
    if (NOBODY) chownSync(this.folder, NOBODY.uid, NOBODY.gid);
    const [name, ...words] = this.prepare(recipe);
    let program = findProgram(name);
    if (NOBODY && program.startsWith(inRepository(""))) {
      // Root's checkout may be closed to other users.
      copyFileSync(program, join(this.folder, name));
      program = join(this.folder, name);
    }
    this.process = spawn(program, words, { ...NOBODY, cwd: this.folder, env: { HOME: this.folder } });
    this.process.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    await expect.poll(async () => (await isListening(this.port)) || this.log, { intervals: [20] }).toBe(true);
  }

  read(file) {
    return readFileSync(join(this.folder, file), "utf8");
  }

  write(file, text) {
    writeFileSync(join(this.folder, file), text, { mode: 0o644 });
  }

  async remove() {
    if (this.process?.kill()) await once(this.process, "exit");
    rmSync(this.folder, { recursive: true });
  }
}

export class Nginx extends ReverseProxy {
  scheme = "https";

  prepare(recipe) {
    const key = join(this.folder, "privkey.pem");
    selfSigned(join(this.folder, "fullchain.pem"), key);
    if (NOBODY) chownSync(key, NOBODY.uid, NOBODY.gid);
    const site = recipe
      .replaceAll("/etc/letsencrypt/live/example.org", this.folder)
      .replaceAll("example.org", NAME)
      .replace("listen 443", `listen 127.0.0.1:${this.port}`);
    const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
    // Without the timeout, a reload would leave the open sockets with the old worker.
    const main = "daemon off; pid pid; worker_shutdown_timeout 100ms; events {}";
    this.write("nginx.conf", `${main}\nhttp {\naccess_log off; ${scratch.join(" ")}\n${site}}\n`);
    return ["nginx", "-e", "stderr", "-p", this.folder, "-c", "nginx.conf"];
  }

  reload() {
    this.process.kill("SIGHUP");
  }
}

export class Caddy extends ReverseProxy {
  scheme = "http";
  #site;

  prepare(recipe) {
    this.#site = recipe.replace(/^(example\.org|\{\$SIEMBRA_SITE\})/m, this.origin);
    this.#configure("1s");
    return ["caddy", "run", "--config", "Caddyfile", "--watch"];
  }

  /** With no admin endpoint, only a real change to the watched file reloads it. */
  reload() {
    this.#configure("2s");
  }

  /** Waits for a health check to find a node down. Until then, Debian's Caddy fails a POST that it offers to it. */
  async missed(node) {
    const failure = new RegExp(`health_checker.*HTTP request failed.*127.0.0.1:${node.port}`);
    await expect.poll(() => this.log, { intervals: [20] }).toMatch(failure);
  }

  #configure(grace) {
    const options = ["admin off", "auto_https off", "default_bind 127.0.0.1", `grace_period ${grace}`];
    this.write("Caddyfile", `{\n\t${options.join("\n\t")}\n}\n${this.#site}`);
  }
}
