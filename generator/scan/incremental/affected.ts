import { memo } from "../collections.js";
import { dependenciesOf } from "./dependencies.js";
import type { Vertex } from "./graph.js";
import type { SourceState } from "./state.js";

type Sources = ReadonlyMap<string, SourceState>;

export interface Affected {
  /** The files to scan again. */
  stale: Set<string>;
  /** The files that scanning the stale ones can read. */
  needed: Set<string>;
}

/** The files that a change of the sources affects, or `undefined` if it affects all. */
export function findAffected(before: Sources, after: Sources): Affected | undefined {
  for (const [file, source] of before) {
    const now = after.get(file);
    if (isShared(source) && (!now || now.summary.isAmbient !== source.summary.isAmbient)) {
      return undefined;
    }
  }
  const { graph, shared, scans, vertices, users } = dependenciesOf(after);
  const { edited, reshaped } = findChanges(before, after);

  const changed = new Set<Vertex>();
  for (const file of edited) {
    for (const vertex of vertices.get(file) ?? []) {
      if (vertex.seesMembers || reshaped.has(file)) changed.add(vertex);
    }
  }
  for (const vertex of changed) users.get(vertex)?.forEach((user) => changed.add(user));
  if (shared.some((vertex) => changed.has(vertex))) return undefined;

  const stale = new Set<string>();
  for (const [file, { scan, needsProject }] of after) {
    const isStale =
      !scan || changed.has(scans.get(file)!) || scan.citedFiles.some((at) => edited.has(at));
    if (isStale || (needsProject && edited.size > 0)) stale.add(file);
  }
  if ([...stale].some((file) => after.get(file)!.needsProject)) {
    return { stale, needed: new Set(after.keys()) };
  }
  const reached = graph.reach([...shared, ...[...stale].map((file) => scans.get(file)!)]);
  return { stale, needed: new Set([...reached].map(({ file }) => file)) };
}

function isShared({ isGlobal, summary }: SourceState): boolean {
  return isGlobal || summary.isAmbient;
}

/** The files that changed at all, and those of them that changed outside their classes' members. */
function findChanges(before: Sources, after: Sources): Record<"edited" | "reshaped", Set<string>> {
  const [edited, reshaped, relinked] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const linksOf = ({ imports, summary }: SourceState): string =>
    JSON.stringify([imports, summary.exports, summary.stars, summary.isOpaque]);
  for (const [file, now] of after) {
    const old = before.get(file);
    if (old?.hash === now.hash && old.imports === now.imports) continue;
    if (old?.hash !== now.hash) edited.add(file);
    if (old?.summary.outline !== now.summary.outline) reshaped.add(file);
    if (!old || linksOf(old) !== linksOf(now)) relinked.add(file);
  }
  const removed = [...before.keys()].filter((file) => !after.has(file));

  // A name that an `export *` no longer provides leaves no edge behind, so the barrel has changed.
  const barrels = new Map<string, string[]>();
  for (const [file, { imports, summary }] of after) {
    const stars = summary.stars.length > 0 && new Set(summary.stars);
    for (const { specifier, target } of imports) {
      if (target === undefined) continue;
      if (stars && stars.has(specifier)) memo(barrels, target, () => []).push(file);
      if (removed.includes(target)) relinked.add(file);
    }
  }
  for (const file of relinked) barrels.get(file)?.forEach((barrel) => relinked.add(barrel));
  for (const file of [...relinked, ...removed]) [edited, reshaped].forEach((set) => set.add(file));
  return { edited, reshaped };
}
