import type { Reply } from "../engine/calls.ts";
import { Refusal } from "./refusal.ts";
import { assetUrl } from "./site.ts";

/** One of the engine's workers. */
export class Thread {
  #worker = new Worker(assetUrl("js/engine.js"));
  #waiting = new Map<number, (reply?: Reply) => void>();
  #serial = 0;
  hasEnded = false;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#waiting.get(data.serial)?.(data);
    // Its script could not be fetched.
    this.#worker.onerror = () => this.end();
  }

  call<Answer>(name: string, body?: unknown): Promise<Answer> {
    const serial = this.#serial++;
    return new Promise((resolve, reject) => {
      const settle = (reply?: Reply): void => {
        this.#waiting.delete(serial);
        if (!reply) reject(new Error("The worker has ended"));
        else if (reply.error) reject(new Refusal(reply.error));
        else resolve(reply.answer as Answer);
      };
      if (this.hasEnded) return settle();
      this.#waiting.set(serial, settle);
      this.#worker.postMessage({ serial, name, body });
    });
  }

  end(): void {
    this.hasEnded = true;
    this.#worker.terminate();
    for (const settle of this.#waiting.values()) settle();
  }
}
