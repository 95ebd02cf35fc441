import type { ErrorBody } from "./protocol.d.ts";

/** An error of the API's own, from the server or from the engine on this device. */
export class Refusal extends Error {
  fault: ErrorBody;

  constructor(fault: ErrorBody) {
    super(fault.message);
    this.fault = fault;
  }
}
