import {
  attempt,
  fillObjects,
  startLoading,
  type ClassBinding,
  type DocumentData,
  type Loading,
  type Resolve,
  type Table,
} from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { Prefab, Scene } from "../classes/documents.js";
import { WorldState } from "../classes/state.js";
import type { Expanded, Expander } from "./expand.js";
import { fixedIds } from "./freeze.js";
import { linkTree } from "./hierarchy.js";

/** A document's objects, filled and linked. No `afterLoad` has run, and nothing is frozen. */
export interface Objects {
  root: object;
  /** Expanded. */
  document: DocumentData;
  table: Table;
  due: [object, ClassBinding][];
  /** The ids of its definitions, and of what those own. */
  fixed: Set<string>;
  warnings: Problem[];
}

/** What became of one document. */
export interface Outcome extends Pick<Expanded, "problems" | "warnings" | "conflicts"> {
  objects: Objects | undefined;
}

function finish(loading: Loading): Objects {
  const { registry, document, table } = loading;
  const warnings: Problem[] = [];
  const [root, due] = fillObjects(loading, { onWarning: (warning) => warnings.push(warning) });
  const scene = root instanceof WorldState ? root.scene : root;
  const top = scene instanceof Prefab ? [scene.root] : scene instanceof Scene ? scene.entities : [];
  const all = table.reached.map(({ target }) => target);
  const problems = linkTree(top.filter(Boolean), all);
  if (problems.length > 0) throw new ReflectError(problems);
  const fixed = fixedIds(registry, document);
  return { root: root as object, document, table, due, fixed, warnings };
}

/** The objects of every document but the scenes. Those may refer to each other in any order. */
export class SharedObjects {
  readonly outcomes = new Map<string, Outcome>();
  readonly #tables = new Map<string, Table>();

  readonly resolve: Resolve = ({ document, id }) =>
    this.#tables.get(document)?.slots.get(id)?.target;

  constructor(readonly expander: Expander) {
    const { library } = expander;
    const names = [...library.documents.keys()].sort().filter((name) => !library.isScene(name));
    const started = new Map(names.map((name) => [name, this.#start(name)]));
    for (const [name, [, loading]] of started) if (loading) this.#tables.set(name, loading.table);
    for (const [name, each] of started) this.outcomes.set(name, this.#finish(...each));
  }

  /** New objects of a scene. */
  scene(name: string): Outcome {
    return this.#finish(...this.#start(name));
  }

  /** New objects of a document that is expanded already. */
  build(document: DocumentData): Objects {
    return finish(startLoading(this.expander.library.registry, document, this.resolve));
  }

  #start(name: string): [Outcome, Loading | undefined] {
    const outcome: Outcome = { objects: undefined, problems: [], warnings: [], conflicts: [] };
    const loading = attemptFor(outcome, () => {
      const { library } = this.expander;
      const { document: named, ...found } = this.expander.expand(name);
      Object.assign(outcome, found);
      // Nothing refers into a scene, so its objects belong to no document that a save could name.
      const { document: _, ...unnamed } = named;
      return startLoading(library.registry, library.isScene(name) ? unnamed : named, this.resolve);
    });
    return [outcome, loading];
  }

  #finish(outcome: Outcome, loading: Loading | undefined): Outcome {
    outcome.objects = loading && attemptFor(outcome, () => finish(loading));
    outcome.warnings = outcome.warnings.concat(outcome.objects?.warnings ?? []);
    return outcome;
  }
}

/** Records why `work` fails, unless an instance has broken: the failure then only follows from that. */
function attemptFor<Result>(outcome: Outcome, work: () => Result): Result | undefined {
  return attempt(work, ({ problems }): undefined => {
    if (outcome.problems.length === 0) outcome.problems = [...problems];
  });
}
