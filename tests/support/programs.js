import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inRepository } from "./repository.js";

/** Where tests/run puts the programs that it does not install. */
const FETCHED = ["target/proxies/usr/sbin", "target/proxies/usr/bin", "target/geckodriver/bin"].map(inRepository);

/** The path of the first of these that is there. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin", ...FETCHED];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`No ${names[0]} on PATH. tests/run fetches it.`);
  return found;
}
