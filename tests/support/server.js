import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { inRepository } from "./repository.js";

export const BINARY = process.env.SIEMBRA_BIN || inRepository("target/debug/siembra");

/** The real binary, by default without rate limits and on a SQLite database of its own. Restarts keep its port. */
export class Server {
  /** All that it has printed since it last started. */
  log = "";
  #command;
  #process;
  #metrics;

  /** `command` is the program, after whatever it is to run under. Its own folder is made in `parent`. */
  constructor({ database, port = 0, flags = [], isLimited = false, command = [BINARY], parent = tmpdir() } = {}) {
    this.folder = mkdtempSync(join(parent, "siembra-"));
    this.database = database ?? join(this.folder, "db");
    this.port = port;
    this.flags = flags;
    this.#command = isLimited ? command : [...command, "--no-rate-limit"];
  }

  /** Starts it, to be removed when this test of `node:test` ends. */
  async startFor(test) {
    test.after(() => this.remove());
    await this.start();
    return this;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  get pid() {
    return this.#process.pid;
  }

  /** Resolves once it listens. If it ends first, the error holds its log. */
  async start() {
    const [program, ...words] = [...this.#command, "--listen", `127.0.0.1:${this.port}`, "--database", this.database];
    const child = spawn(program, [...words, ...this.flags]);
    this.#process = child;
    this.#metrics = undefined;
    this.log = "";
    child.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    this.port = await new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (code) => reject(new Error(`The server ended with ${code} before it listened:\n${this.log}`)));
      createInterface(child.stdout).on("line", (line) => {
        this.log += `${line}\n`;
        this.#metrics ??= line.match(/^Metrics .*(http:\S+)/)?.[1];
        const port = line.match(/ready at \S+:(\d+)/)?.[1];
        if (port) resolve(Number(port));
      });
    });
  }

  async kill(signal = "SIGKILL") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** Starts again with other flags, which last through later restarts. */
  async configure(...flags) {
    this.flags = flags;
    await this.kill();
    await this.start();
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** Needs `--metrics-listen`. A counter that has counted nothing is 0. */
  async metric(name) {
    const lines = (await (await fetch(this.#metrics)).text()).split("\n");
    return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length) ?? 0);
  }

  async state(id) {
    return (await fetch(`${this.url}/api/rooms/${id}`)).json();
  }

  async createRoom(room) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(room) };
    const response = await fetch(`${this.url}/api/rooms`, request);
    if (response.status !== 201) throw new Error(await response.text());
    return response.json();
  }
}
