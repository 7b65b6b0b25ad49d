// A whole load: all of it is applied, or none.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import type { DocumentData } from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { rootSources } from "../data/origin.js";
import { warnInConsole } from "../error.js";
import { Builder } from "./builder.js";
import { runAfterLoad, runHook } from "./hooks.js";
import { LiveGraph } from "./live-graph.js";
import {
  finishObjects,
  readObjects,
  startLoading,
  type Built,
  type LoadOptions,
} from "./load-document.js";
import { match } from "./match.js";
import { migrate } from "./migrate.js";

/**
 * A builder for a file of these classes. It starts on a trial, unless a load that fails leaves no trace
 * anyway: its new objects are thrown away, and the fields of live ones are put back.
 */
export function builderFor(
  registry: Registry,
  classes: ClassBinding[],
  name: string | undefined,
  { into, context }: LoadOptions,
  trusts?: boolean,
): Builder {
  const builder = new Builder(registry, context);
  const hasSideEffects = classes.some((each) => each.sideEffects);
  if (into !== undefined) {
    builder.live = new LiveGraph(registry, into, name, classes, trusts && !hasSideEffects);
  }
  builder.isTrial = hasSideEffects || builder.live?.hasSetters === true;
  return builder;
}

/** Runs `afterLoad` and `onDrop`, and gives the load's result. `isWhole` says that the game is given every row. */
export function finishLoad(
  builder: Builder,
  [root, loaded]: Built,
  { into, onDrop }: LoadOptions,
  isWhole: boolean,
): unknown {
  const { live } = builder;
  if (loaded.length > 0) builder.guard(() => runAfterLoad(loaded, builder.context));
  if (Array.isArray(into)) {
    keptDocuments.set(into, keptDocuments.get(root as object)!);
    rootSources.set(into, rootSources.get(root as object)!);
  }
  if (onDrop && live && (live.left > 0 || !isWhole)) runHook("onDrop", live.dropped(), onDrop);
  return into ?? root;
}

export function loadDocument(
  registry: Registry,
  saved: DocumentData,
  options: LoadOptions,
): unknown {
  const document = migrate(registry, saved, options.onWarning ?? warnInConsole);
  const types = new Set(Object.keys(document.types));
  for (const row of document.objects) types.add(row.$type);
  const classes = [...types].flatMap((id) => registry.find(id) ?? []);
  const builder = builderFor(registry, classes, document.document, options);
  const { live } = builder;
  for (;;) {
    live?.reset();
    builder.built = [];
    builder.matches = live && match(registry, document, live);
    if (builder.isTrial) {
      builder.tryLoading!(document, options);
      continue;
    }
    const loading = builder.guard(() => startLoading(registry, document, options.resolve, builder));
    const read = builder.guard(() => readObjects(loading, options.as));
    if (live?.mustRepeat) continue;
    const built = builder.guard(() => finishObjects(loading, read, options));
    const { reader, table } = loading;
    const isWhole = reader.warnings.length === 0 && table.reached.length === table.slots.all.length;
    return finishLoad(builder, built, options, isWhole);
  }
}
