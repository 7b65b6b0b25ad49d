// The only way in to the code for `into`. No bundler can tell whether an option is used, so the Vite plugin
// makes imports that do not lead here, and any other build may define `REFLECTORY_INTO` as `false`.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { refuse } from "../error.js";
import { documentFaults } from "../problems/document-faults.js";
import { LiveGraph } from "./live-graph.js";
import { entriesFor } from "./map-entries.js";
import { maps } from "./match.js";

declare const REFLECTORY_INTO: boolean | undefined;

/** `classes` are those of the file, and `name` is its document's. */
export function openLiveGraph(
  registry: Registry,
  roots: unknown,
  name: string | undefined,
  classes: ClassBinding[],
): LiveGraph {
  // Bundlers drop a branch only where the condition is written out.
  return typeof REFLECTORY_INTO === "undefined" || REFLECTORY_INTO
    ? new LiveGraph(registry, roots, name, classes)
    : refuse("into", documentFaults.intoLeftOut);
}

export type OpenLiveGraph = typeof openLiveGraph;

/** Lets `into` pair the entries of maps by their keys. */
export function pairMapEntries(): void {
  if (typeof REFLECTORY_INTO === "undefined" || REFLECTORY_INTO) maps.entriesFor = entriesFor;
}
