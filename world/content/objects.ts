import {
  attempt,
  Builder,
  finishObjects,
  readObjects,
  runSetters,
  startLoading,
  type ClassBinding,
  type DocumentData,
  type Loading,
  type Read,
  type Resolve,
  type Table,
} from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { Prefab, Scene } from "../classes/documents.js";
import { WorldState } from "../classes/state.js";
import type { Expanded, Expander } from "./expand.js";
import { fixedIds } from "./freeze.js";
import { linkTree } from "./hierarchy.js";
import { planShared, planTrial, planWorld } from "./plans.js";
import { PlanReader, type Plan } from "./stand-ins.js";

/** A document's objects, filled and linked. No `afterLoad` has run, and nothing is frozen. */
export interface Objects {
  root: object;
  /** Expanded. */
  document: DocumentData;
  table: Table;
  reader: PlanReader;
  due: [object, ClassBinding][];
  /** The ids of its definitions, and of what those own. */
  fixed: Set<string>;
  warnings: Problem[];
}

/** What became of one document. */
export interface Outcome extends Pick<Expanded, "problems" | "warnings" | "conflicts"> {
  objects: Objects | undefined;
}

function finish(loading: Loading, read = readObjects(loading, undefined)): Objects {
  const { registry, document, table } = loading;
  const warnings: Problem[] = [];
  const reader = loading.reader as PlanReader;
  const [root, loaded] = finishObjects(loading, read, {
    onWarning: (warning) => warnings.push(warning),
  });
  const due = loaded.filter(([self]) => !reader.standIns.has(self));
  const scene = root instanceof WorldState ? root.scene : root;
  const top = scene instanceof Prefab ? [scene.root] : scene instanceof Scene ? scene.entities : [];
  const all = table.reached.map(({ target }) => target);
  // A root that belongs to another document is linked there.
  const problems = linkTree(all.includes(scene as object) ? top.filter(Boolean) : [], all);
  if (problems.length > 0) throw new ReflectError(problems);
  const fixed = fixedIds(registry, document);
  return { root: root as object, document, table, reader, due, fixed, warnings };
}

/** The objects of every document but the scenes. Those may refer to each other in any order. */
export class SharedObjects {
  readonly outcomes = new Map<string, Outcome>();
  readonly #tables = new Map<string, Table>();

  readonly resolve: Resolve = ({ document, id }) =>
    this.#tables.get(document)?.slots.get(id)?.target;

  /** Without `planOf`, every object with side effects is a stand-in. */
  constructor(
    readonly expander: Expander,
    planOf: (name: string) => Plan = () => planTrial(new Builder(expander.library.registry)),
  ) {
    const { library } = expander;
    const names = [...library.documents.keys()].sort().filter((name) => !library.isScene(name));
    const started = new Map(names.map((name) => [name, this.#start(name, planOf(name))]));
    for (const [name, [, loading]] of started) if (loading) this.#tables.set(name, loading.table);
    // A setter may read an object of any of them, so all are read before the first one runs.
    const read = new Map<Loading | undefined, Read>();
    for (const [outcome, loading] of started.values()) {
      if (loading) attemptFor(outcome, () => read.set(loading, readObjects(loading, undefined)));
    }
    runSetters([...read].map(([loading, [root]]) => [loading!, root]));
    for (const [name, [outcome, loading]] of started) {
      const each = read.get(loading);
      this.outcomes.set(name, this.#finish(outcome, each && loading, each));
    }
  }

  /** The objects for a game. If a document has problems, none with side effects is built. */
  static open(expander: Expander, builder: Builder): SharedObjects {
    const trial = new SharedObjects(expander, () => planTrial(builder));
    const outcomes = [...trial.outcomes.values()];
    if (!outcomes.some(({ objects }) => objects?.reader.standIns.size)) return trial;
    const plans = new Map<string, Plan | undefined>();
    for (const [name, outcome] of trial.outcomes) {
      const { objects } = outcome;
      plans.set(name, objects && attemptFor(outcome, () => planShared(objects, builder)));
    }
    if (outcomes.some(({ problems }) => problems.length > 0)) return trial;
    return new SharedObjects(expander, (name) => plans.get(name)!);
  }

  /** New objects of a scene. Without `builder`, those with side effects are stand-ins. */
  scene(name: string, builder?: Builder): Outcome {
    const trial = this.#finish(
      ...this.#start(name, planTrial(builder ?? new Builder(this.expander.library.registry))),
    );
    const { objects, problems } = trial;
    if (!builder || !objects?.reader.standIns.size || problems.length > 0) return trial;
    const plan = attemptFor(trial, () => planWorld(objects, builder));
    return plan ? this.#finish(...this.#start(name, plan)) : trial;
  }

  /** New objects of a document that is expanded already. If it has problems, none with side effects is built. */
  build(document: DocumentData, builder: Builder, destroyed?: ReadonlySet<string>): Objects {
    const trial = finish(this.#startLoading(document, planTrial(builder)));
    if (trial.reader.standIns.size === 0) return trial;
    return finish(this.#startLoading(document, planWorld(trial, builder, destroyed)));
  }

  #startLoading(document: DocumentData, plan: Plan): Loading {
    const { builder } = plan;
    return startLoading(
      builder.registry,
      document,
      this.resolve,
      builder,
      (table) => new PlanReader(table, plan),
    );
  }

  #start(name: string, plan: Plan): [Outcome, Loading | undefined] {
    const outcome: Outcome = { objects: undefined, problems: [], warnings: [], conflicts: [] };
    const loading = attemptFor(outcome, () => {
      const { library } = this.expander;
      const { document: named, ...found } = this.expander.expand(name);
      Object.assign(outcome, found);
      // Nothing refers into a scene, so its objects belong to no document that a save could name.
      const { document: _, ...unnamed } = named;
      return this.#startLoading(library.isScene(name) ? unnamed : named, plan);
    });
    return [outcome, loading];
  }

  #finish(outcome: Outcome, loading: Loading | undefined, read?: Read): Outcome {
    outcome.objects = loading && attemptFor(outcome, () => finish(loading, read));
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
