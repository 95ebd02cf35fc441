import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY = process.env.SIEMBRA_BIN || fileURLToPath(new URL("../../target/debug/siembra", import.meta.url));

/** An empty PostgreSQL database, whose owner has no privileges and signs in with SCRAM. */
export function createDatabase() {
  const superuser = process.env.SIEMBRA_TEST_POSTGRES;
  if (!superuser) throw new Error("This test needs PostgreSQL. Run it under tests/postgres.");
  const psql = (input, url = superuser) => execFileSync("psql", ["-XAt", "--set=ON_ERROR_STOP=1", url], { input });
  const [name, password] = [`browser_${randomUUID().slice(0, 8)}`, randomUUID()];
  psql(`SET password_encryption = 'scram-sha-256';
    CREATE USER ${name} PASSWORD '${password}'; CREATE DATABASE ${name} OWNER ${name};`);
  const url = `postgres://${name}:${password}@${new URL(superuser).host}/${name}`;
  const drop = () => psql(`DROP DATABASE ${name} WITH (FORCE); DROP USER ${name};`);
  return { url, drop, query: (sql) => psql(sql, url).toString().trim() };
}

/** The real binary, by default on a SQLite database of its own. It keeps its port across restarts. */
export class Server {
  port = 0;
  log = "";
  #settings = [];
  #folder = mkdtempSync(join(tmpdir(), "siembra-"));
  #process;
  #database;
  #metrics;

  constructor(database = join(this.#folder, "db")) {
    this.#database = database;
  }

  get database() {
    return this.#database;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start() {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--database", this.#database, "--no-rate-limit"];
    const child = spawn(BINARY, [...flags, ...this.#settings]);
    this.#process = child;
    this.#metrics = undefined;
    this.log = "";
    child.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    this.port = await new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (code) => reject(new Error(`${BINARY} ended with ${code} before it listened:\n${this.log}`)));
      createInterface(child.stdout).on("line", (line) => {
        const port = line.match(/http:\/\/127\.0\.0\.1:(\d+)/)?.[1];
        if (line.startsWith("Metrics")) this.#metrics = line.match(/http:\S+/)[0];
        else if (port) resolve(Number(port));
      });
    });
  }

  async kill(signal = "SIGKILL") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** Starts again with other flags, which last through later restarts. */
  async configure(...settings) {
    this.#settings = settings;
    await this.kill();
    await this.start();
  }

  async remove() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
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
