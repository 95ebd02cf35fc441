import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const read = (path) => readFileSync(inRepository(path), "utf8");
export const list = (folder) => readdirSync(inRepository(folder), { recursive: true });

/** The names of a folder's JSON files, without that ending. */
export const namesIn = (folder) => list(folder).map((file) => file.replace(/\.json$/, ""));
export const textsOf = (language) =>
  Object.assign(
    {},
    ...list(`static/lang/${language}`).map((file) => JSON.parse(read(`static/lang/${language}/${file}`))),
  );
export const LANGUAGES = readdirSync(inRepository("static/lang"));
