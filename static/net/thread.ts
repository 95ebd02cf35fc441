import type { Reply } from "../engine/calls.ts";
import { Refusal } from "./refusal.ts";
import { assetUrl } from "./site.ts";

/** One of the engine's workers. Once it has been ended, the next call starts another. */
export class Thread {
  #bytes: ArrayBuffer;
  #worker: Worker | null = null;
  #loading: Promise<unknown> = Promise.resolve();
  #waiting = new Map<number, (reply?: Reply) => void>();
  #serial = 0;

  /** `bytes` are the module's. */
  constructor(bytes: ArrayBuffer) {
    this.#bytes = bytes;
    // WebKit freezes the workers of a page that Back may bring again, and one that was reading would lock the logs.
    addEventListener("pagehide", () => this.end());
  }

  start(): Promise<unknown> {
    if (this.#worker) return this.#loading;
    const worker = new Worker(assetUrl("js/engine.js"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#waiting.get(data.serial)?.(data);
    // Its script could not be fetched.
    worker.onerror = () => this.end();
    this.#worker = worker;
    this.#loading = this.#post("load", this.#bytes);
    this.#loading.catch(() => this.#worker === worker && this.end());
    return this.#loading;
  }

  /** A worker takes its calls in order, so this need not wait for it to start. */
  call<Answer>(name: string, body?: unknown): Promise<Answer> {
    this.start();
    return this.#post(name, body);
  }

  end(): void {
    this.#worker?.terminate();
    this.#worker = null;
    for (const settle of this.#waiting.values()) settle();
  }

  #post<Answer>(name: string, body: unknown): Promise<Answer> {
    const serial = this.#serial++;
    return new Promise((resolve, reject) => {
      this.#waiting.set(serial, (reply) => {
        this.#waiting.delete(serial);
        if (!reply) reject(new Error("The worker has ended"));
        else if (reply.error) reject(new Refusal(reply.error));
        else resolve(reply.answer as Answer);
      });
      this.#worker?.postMessage({ serial, name, body });
    });
  }
}
