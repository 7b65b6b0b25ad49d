import { createRequire } from "node:module";
import type * as Morph from "ts-morph";
import { compilerFile } from "./load.js";

const require = createRequire(import.meta.url);

/**
 * What `#compiler` gives once built; to the type checker that name is ts-morph itself. It is the same
 * compiler, without the wrappers that a scan never uses and that take as long again to import.
 */
export const ts: typeof Morph.ts = compilerFile ? require(compilerFile) : require("ts-morph").ts;
