// Compiles table/wasm into the module that the page runs. The module names the compiler and the sources that made it,
// so that it can be seen to be fresh on a machine that cannot build it.
// Run by itself, it builds the module afresh, and fails if the one in dist/ differs.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";

const ROOT = join(import.meta.dirname, "..");
const COMMITTED = join(ROOT, "dist/engine.wasm");
const TARGET = "wasm32-unknown-unknown";
const BUILD_FOLDER = join(ROOT, "target/engine");
/** For where rustup cannot add the target. */
const CONDA_HOME = join(ROOT, "target/wasm-rust");
const CONDA_PACKAGES = ["rust=1.96", `rust-std-${TARGET}`];
const SOURCES = ["core/src", "core/data", "table/src", "table/wasm/src"];
const MANIFESTS = ["core/Cargo.toml", "table/Cargo.toml", "table/wasm/Cargo.toml", "scripts/build-engine.js"];
const STAMP = "siembra";

/**
 * Chrome 93 and Firefox 91 have all of these, and so has Safari 16.4. Without SIMD, Oware's search would take four times
 * as long. The optimiser refuses a module that needs any other.
 */
const FEATURES = [
  "bulk-memory",
  "bulk-memory-opt",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "sign-ext",
  "simd",
];
/** Functions with like names are alike, and compress better side by side. More optimising makes the download larger. */
const PASSES = ["-O1", "--reorder-functions-by-name", "--strip-debug", "--strip-producers", "--strip-target-features"];

/** @param {string} path */
const text = (path) => readFileSync(join(ROOT, path), "latin1").replaceAll("\r\n", "\n");

/** @returns {string[]} the lock file's entries for the module's crate, and for all that those may need */
function lockedCrates() {
  const entries = text("Cargo.lock").split("[[package]]\n");
  const names = new Set(["siembra-wasm"]);
  /** @param {string} name */
  const named = (name) => entries.filter((entry) => entry.startsWith(`name = "${name}"`));
  for (const name of names) {
    for (const [, needed] of named(name)
      .join("")
      .matchAll(/^ "([\w-]+)/gm))
      names.add(needed);
  }
  return [...names].flatMap(named);
}

function digestOfSources() {
  const files = SOURCES.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((path) => basename(path).includes("."))
      .map((path) => `${folder}/${path.replaceAll("\\", "/")}`),
  );
  const profiles = text("Cargo.toml").match(/^\[profile\.(release|wasm).*\n(.+\n)*/gm);
  const optimiser = JSON.parse(text("package.json")).devDependencies.binaryen;
  const all = [[...files, ...MANIFESTS].sort().map((path) => [path, text(path)]), profiles, lockedCrates(), optimiser];
  return createHash("sha256").update(JSON.stringify(all)).digest("hex");
}

/** @returns {NodeJS.ProcessEnv} one whose Rust can build for the target, which is fetched if need be */
function toolchain() {
  const conda = { ...process.env, PATH: `${join(CONDA_HOME, "bin")}${delimiter}${process.env.PATH}` };
  /** @param {NodeJS.ProcessEnv} env */
  const hasTarget = (env) =>
    existsSync(`${spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env }).stdout}`.trim());
  const fetchers = [
    ["rustup", "target", "add", TARGET],
    ["micromamba", "create", "--yes", "--quiet", "--prefix", CONDA_HOME, "--channel", "conda-forge", ...CONDA_PACKAGES],
  ];
  for (const [program, ...words] of fetchers) {
    if (![process.env, conda].some(hasTarget)) spawnSync(program, words, { stdio: "inherit" });
  }
  const found = [process.env, conda].find(hasTarget);
  if (!found) throw new Error(`Rust has no ${TARGET} target, and neither rustup nor micromamba could fetch it.`);
  return found;
}

/**
 * @param {Uint8Array<ArrayBuffer>} module
 * @returns {{compiler?: string, sources?: string}}
 */
function stampOf(module) {
  const [section] = WebAssembly.Module.customSections(new WebAssembly.Module(module), STAMP);
  return section ? JSON.parse(Buffer.from(section).toString()) : {};
}

export function compileEngine() {
  const env = toolchain();
  /** @param {string[]} words */
  const run = ([program, ...words], more = {}) =>
    execFileSync(program, words, { cwd: ROOT, env: { ...env, ...more }, maxBuffer: Infinity, stdio: [0, "pipe", 2] });

  // A panic's message names its file, and must not name the machine that built it.
  const { packages } = JSON.parse(
    `${run(["cargo", "metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`])}`,
  );
  const serde = packages.find((/** @type {{name: string}} */ { name }) => name === "serde");
  const facts = `${run(["rustc", "--version", "--verbose"])}`.trim().split(/\r?\n/);
  const { release, host, "commit-hash": commit } = Object.fromEntries(facts.map((line) => line.split(": ")));
  const library = join(`${run(["rustc", "--print", "sysroot"])}`.trim(), "lib/rustlib/src/rust");
  const flags = [
    `--remap-path-prefix=${dirname(dirname(serde.manifest_path))}=crates`,
    `--remap-path-prefix=${library}=/rustc/${commit}`,
    "-Ctarget-feature=+simd128",
  ];
  const choices = ["--locked", "--package=siembra-wasm", "--profile=wasm", `--target=${TARGET}`];
  run(["cargo", "build", ...choices, `--target-dir=${BUILD_FOLDER}`], { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });

  const [compiled, optimised] = ["siembra_wasm.wasm", "optimised.wasm"].map((name) =>
    join(BUILD_FOLDER, TARGET, "wasm", name),
  );
  const optimiser = [process.execPath, join(ROOT, "node_modules/binaryen/bin/wasm-opt")];
  run([...optimiser, ...PASSES, compiled, "-o", optimised]);
  // Only now does it lack the compiler's list of features, which would count for more than ours.
  run([...optimiser, "--quiet", "--mvp-features", ...FEATURES.map((name) => `--enable-${name}`), optimised]);

  const compiler = `Rust ${release} on ${host}`;
  const stamp = Buffer.from(
    `${String.fromCharCode(STAMP.length)}${STAMP}${JSON.stringify({ compiler, sources: digestOfSources() })}`,
  );
  // A custom section: a zero, its length in two groups of seven bits, its name's length, its name and its content.
  return Buffer.concat([readFileSync(optimised), Buffer.from([0, stamp.length | 0x80, stamp.length >> 7]), stamp]);
}

/** @returns {Buffer<ArrayBuffer> | null} the module in dist/, if today's sources made it */
export function freshEngine() {
  const module = existsSync(COMMITTED) ? readFileSync(COMMITTED) : null;
  return module && stampOf(module).sources === digestOfSources() ? module : null;
}

if (process.argv[1] === import.meta.filename) {
  const [committed, built] = [freshEngine(), compileEngine()];
  if (!committed) throw new Error('Run "npm run build": other sources made dist/engine.wasm.');
  const [theirs, ours] = [committed, built].map((module) => stampOf(module).compiler);
  if (theirs !== ours) console.log(`The module builds, but ${ours} cannot give the very bytes that ${theirs} gave.`);
  else if (built.equals(committed)) console.log("dist/engine.wasm is what its sources make, byte for byte.");
  else throw new Error("dist/engine.wasm is not what its sources make. Delete it, and run npm run build.");
}
