import type { ErrorBody } from "./protocol.d.ts";
import { Refusal } from "./refusal.ts";
import { siteUrl } from "./site.ts";

/** A request on a dead network would otherwise hang for minutes. */
const TIMEOUT_MS = 10_000;
const UPLOAD_TIMEOUT_MS = 30_000;

/** Why a request failed. Anything but the API's own error, such as a proxy's 404 page, is `unreachable`. */
export function faultOf(error: unknown): ErrorBody {
  return error instanceof Refusal ? error.fault : { code: "unreachable", message: String(error) };
}

export const errorCode = (error: unknown): string => faultOf(error).code;

/** With a body it is a POST, unless `options` say otherwise. A `Blob`'s bytes go as they are, and all else as JSON. */
export async function request<Answer = unknown>(path: string, body?: object, options?: RequestInit): Promise<Answer> {
  const isUpload = body instanceof Blob;
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), isUpload ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS);
  const headers = { "content-type": isUpload ? "text/plain" : "application/json", "x-siembra-page": "1" };
  const post = body && { method: "POST", headers, body: isUpload ? body : JSON.stringify(body) };
  try {
    const response = await fetch(siteUrl(`api/${path}`), {
      cache: "no-store",
      signal: abort.signal,
      ...post,
      ...options,
    });
    const answer = await response.json();
    if (response.ok) return answer;
    throw typeof answer?.error?.code === "string" ? new Refusal(answer.error) : new Error(`HTTP ${response.status}`);
  } finally {
    clearTimeout(timer);
  }
}
