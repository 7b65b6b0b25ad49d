import {
  detailsOf,
  inWords,
  rowOf,
  segmentsOf,
  withSuggestion,
  type Key,
} from "../../../runtime/internal.js";
import type { Problem } from "../../../runtime/index.js";
import { ActionSlot, AssetManifest, Entity } from "../../../world/index.js";
import {
  ownedIn,
  review,
  reviewFaults,
  SharedObjects,
  unsetParameters,
  type Outcome,
} from "../../../world/internal.js";
import type { Editor } from "./editor.js";

/** A field or object that the inspector can show. */
export interface Site {
  document: string;
  id: string | undefined;
  keys: Key[];
}

export interface Finding {
  level: "error" | "warning";
  message: string;
  /** In a designer's words, such as "cellar › Lever › Open door › Door". */
  where: string;
  /** Absent for a file that is not a document. */
  site: Site | undefined;
  /** The id of the enabled action slot that this problem keeps from being saved. */
  slot?: string | undefined;
}

const RANDOM_ID = /^o\w{9}$/;

/** A random id of something that is gone tells a designer nothing. */
function designersMessage(problem: Problem): string {
  const [object = "", document] = detailsOf(problem, reviewFaults.staleReference) ?? [];
  if (RANDOM_ID.test(object) && document === undefined)
    return "The object that it refers to is gone";
  const [asset = ""] = detailsOf(problem, reviewFaults.missingAsset) ?? [];
  return RANDOM_ID.test(asset) ? "The resource that it uses is gone" : problem.message;
}

/** Says of the problems of one document where they are. */
function locator(
  { schema, code: { registry } }: Editor,
  document: string,
  { objects }: Outcome,
): (problem: Problem, level: Finding["level"]) => Finding {
  let owners: Map<string, string> | undefined;
  const ownerOf = (id: string): string | undefined => {
    owners ??= new Map(
      objects?.document.objects.flatMap((row) =>
        ownedIn(registry, row).map((owned) => [owned, row.$id] as const),
      ),
    );
    return owners.get(id);
  };
  const objectOf = (id = ""): object | undefined => objects?.table.slots.get(id)?.target;
  return (problem, level) => {
    const { path } = problem;
    const id = rowOf(segmentsOf(problem))?.$id;
    const [, ...keys] = id === undefined ? [] : segmentsOf(problem);
    const chain: string[] = [];
    for (let at = id; at && !chain.includes(at); at = ownerOf(at)) {
      chain.unshift(at);
      if (objectOf(at) instanceof Entity) break;
    }
    const names = chain.map(objectOf).flatMap((object) => {
      const type = registry.of(object)?.id;
      if (object instanceof Entity) return object.name || "Entity";
      return type && object !== objects?.root && !(object instanceof ActionSlot)
        ? schema.label(type)
        : [];
    });
    const root = objects?.root;
    const fields =
      root instanceof AssetManifest
        ? [root.assets[keys[1] ?? ""]?.name ?? []].flat()
        : keys.flatMap((key) => (typeof key === "string" ? inWords(key) : []));
    const slot = chain.slice(-2).findLast((each) => {
      const held = objectOf(each);
      if (level !== "error" || !(held instanceof ActionSlot) || !held.enabled) return false;
      return unsetParameters(registry, held.action).some(
        (unset) => segmentsOf(unset).at(-1) === keys[0],
      );
    });
    const where = [document, ...(objects && id ? [...names, ...fields] : path ? [path] : [])];
    return {
      level,
      message: designersMessage(problem),
      where: where.join(" › "),
      site: { document, id, keys },
      slot,
    };
  };
}

/**
 * The problems that `reflectory build` would report for the current documents. It loads them all, so
 * its time grows with the content. `locations` maps a resource's location to its file's error, or "".
 */
export function findProblems(editor: Editor, locations: ReadonlyMap<string, string>): Finding[] {
  const { library, disk, code } = editor;
  const findings = disk.broken.flatMap(({ path: file, problems }) =>
    problems.map(({ path, message }): Finding => {
      const where = path ? `${file} › ${path}` : file;
      return { level: "error", message, where, site: undefined };
    }),
  );
  const shared = new SharedObjects(editor.drafts.expander);
  const outcomes = new Map(shared.outcomes);
  for (const name of library.documents.keys()) {
    if (!outcomes.has(name)) outcomes.set(name, shared.scene(name));
  }
  const reviews = review(shared, outcomes, code.widgets, (location) => locations.get(location));
  for (const [name, outcome] of outcomes) {
    const { problems, warnings } = reviews.get(name)!;
    const locate = locator(editor, name, outcome);
    for (const problem of [...outcome.problems, ...outcome.conflicts, ...problems]) {
      findings.push(locate(problem, "error"));
    }
    for (const warning of warnings) findings.push(locate(withSuggestion(warning), "warning"));
  }
  return findings.sort((a, b) => a.level.localeCompare(b.level));
}
