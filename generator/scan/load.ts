import { isAscii } from "node:buffer";
import fs from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { attempt } from "../cache/disk.js";
import { hash } from "../cache/hash.js";
import type { Store } from "../cache/store.js";
import { libraryTexts } from "./program/libraries.js";

const require = createRequire(import.meta.url);

/** The compiler that ts-morph carries. If that is laid out otherwise one day, it loads as usual. */
export const compilerFile: string | undefined = attempt(() => {
  const common = createRequire(require.resolve("ts-morph")).resolve("@ts-morph/common");
  return require.resolve(path.join(path.dirname(common), "typescript.js"));
});

/** The compiler's script, if its compiled code is yet to be cached. */
let uncached: { name: string; script: vm.Script } | undefined;

/** The cache file of the default libraries, and how many of them it holds. */
let libraries: { name: string; count: number } | undefined;

/**
 * The compiler takes half a second to load, so only a run that scans pays for it. With a store, V8's
 * compiled code is reused, which Node itself can do only from version 22.
 */
export function loadScanner(store?: Store): Promise<typeof import("./index.js")> {
  if (store && compilerFile) attempt(() => preloadCompiler(compilerFile, store));
  return import("./index.js");
}

/** Call it after a scan, so that the functions that a scan runs are compiled too. */
export function cacheCompiler(store: Store): void {
  if (uncached) store.writeShared(uncached.name, uncached.script.createCachedData());
  uncached = undefined;
  if (libraries && libraries.count < libraryTexts.size) {
    store.writeShared(libraries.name, Buffer.from(JSON.stringify([...libraryTexts])));
    libraries.count = libraryTexts.size;
  }
}

function preloadCompiler(filename: string, store: Store): void {
  if (require.cache[filename]) return;
  const source = fs.readFileSync(filename);
  // V8 checks its own version and flags, but of the source only the length.
  const release = hash(source);
  const name = `compiler-${release}-${process.version}-${process.arch}`;
  const cachedData = store.readShared(name);
  const text = source.toString(isAscii(source) ? "latin1" : "utf8");
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${text}\n})`;
  const script = new vm.Script(wrapped, { filename, ...(cachedData && { cachedData }) });

  const module = Object.assign(new Module(filename), { filename, loaded: true });
  const run = script.runInThisContext();
  run(module.exports, createRequire(filename), module, filename, path.dirname(filename));
  require.cache[filename] = module;
  if (!cachedData || script.cachedDataRejected) uncached = { name, script };

  const kept = JSON.parse(store.readShared(`libraries-${release}`)?.toString() ?? "[]");
  for (const [file, content] of kept) libraryTexts.set(file, content);
  libraries = { name: `libraries-${release}`, count: kept.length };
}
