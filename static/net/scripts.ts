// The scripts that a page fetches only once it has a use for them.

import { assetUrl, fetchFile } from "./site.ts";

let failures = 0;

/** A browser remembers that a script failed to load, so each new attempt has another address. */
export function loadScript<Module>(name: string): Promise<Module> {
  const path = `js/${name}.js`;
  return import(assetUrl(failures ? `${path}?${failures}` : path)).catch((error) => {
    failures++;
    // A script that fails does not say why, and the reason may be an upgrade.
    fetchFile(path).catch(() => {});
    throw error;
  });
}

export const loadPrivateLinks = (): Promise<typeof import("../private-links.ts")> => loadScript("private-links");
