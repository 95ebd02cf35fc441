import { assetUrl } from "./site.ts";

type PrivateLinks = typeof import("../private-links.ts");

let failures = 0;

/** A browser remembers that a script failed to load, so each new attempt has another address. */
export function loadPrivateLinks(): Promise<PrivateLinks> {
  return import(assetUrl(`js/private-links.js${failures ? `?${failures}` : ""}`)).catch((error) => {
    failures++;
    throw error;
  });
}
