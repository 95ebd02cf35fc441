import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { selfSigned } from "../support/certificate.js";
import { Server } from "../support/server.js";
import { Address } from "./address.js";

/** A server with its limits on, whose memory and CPU time are read from /proc. Linux only. */
export class MeasuredServer extends Server {
  #addresses = [];

  constructor({ isSecure, ...options } = {}) {
    super({ ...options, isLimited: true });
    if (!isSecure) return;
    const [cert, key] = [join(this.folder, "cert"), join(this.folder, "key")];
    this.ca = selfSigned(cert, key);
    this.flags = [...this.flags, "--tls-cert", cert, "--tls-key", key];
  }

  /** Clients at an address that none has had yet. */
  newAddress() {
    const address = new Address(this, `127.0.0.${this.#addresses.length + 2}`);
    this.#addresses.push(address);
    return address;
  }

  #read = (name) => readFileSync(`/proc/${this.pid}/${name}`, "utf8");

  #kib = (field) => Number(this.#read("status").match(new RegExp(`${field}:\\s*(\\d+)`))[1]);

  cpuMs() {
    const threads = readdirSync(`/proc/${this.pid}/task`);
    return threads.reduce((sum, id) => sum + Number.parseInt(this.#read(`task/${id}/schedstat`), 10) / 1e6, 0);
  }

  /** Returns once the server has done all that it will, which is when it uses under a tenth of a core. */
  async rest() {
    for (let before = -Infinity; this.cpuMs() - before > 40; await setTimeout(400)) before = this.cpuMs();
  }

  /** The KiB by which `load` makes the server grow: at the most, and once it is at rest again. */
  async growth(load) {
    await this.rest();
    writeFileSync(`/proc/${this.pid}/clear_refs`, "5");
    const before = this.#kib("VmRSS");
    await load();
    await this.rest();
    return { peak: this.#kib("VmHWM") - before, held: this.#kib("VmRSS") - before };
  }

  async remove() {
    for (const address of this.#addresses) address.leave();
    await super.remove();
  }
}
