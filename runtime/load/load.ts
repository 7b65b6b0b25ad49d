// A whole load: all of it is applied, or none.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isList } from "../data/data.js";
import type { DocumentData } from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { rootSources } from "../data/origin.js";
import { warnInConsole } from "../error.js";
import { Builder } from "./builder.js";
import { runAfterLoad, runHook } from "./hooks.js";
import type { OpenLiveGraph } from "./into.js";
import {
  finishObjects,
  readObjects,
  startLoading,
  type Built,
  type Loading,
  type LoadOptions,
} from "./load-document.js";
import { migrate } from "./migrate.js";

/** A builder for a file of these classes. */
export function builderFor(
  registry: Registry,
  classes: ClassBinding[],
  name: string | undefined,
  { into, context, onDrop }: LoadOptions,
  open: OpenLiveGraph | undefined,
): Builder {
  const builder = new Builder(registry, context);
  if (into !== undefined) builder.live = open!(registry, into, name, classes);
  // `onDrop` always needs the list of live objects, which is quickest made before any is filled.
  if (onDrop) builder.live?.survey();
  builder.prepareFor?.(classes);
  return builder;
}

/** Runs `afterLoad` and `onDrop`, and gives the load's result. See `LiveGraph.dropped` for `holdsFile`. */
export function finishLoad(
  builder: Builder,
  [root, loaded]: Built,
  { into, onDrop }: LoadOptions,
  holdsFile: boolean,
): unknown {
  const { live } = builder;
  if (loaded.length > 0) builder.guard(() => runAfterLoad(loaded, builder));
  live?.log.clear();
  if (isList(into)) {
    keptDocuments.set(into, keptDocuments.get(root as object)!);
    rootSources.set(into, rootSources.get(root as object)!);
  }
  if (onDrop && live) runHook("onDrop", live.dropped(holdsFile), onDrop);
  return into ?? root;
}

/** `open` is needed for `into`. `review` sees the load before any setter or hook has run, and undoes it by throwing. */
export function loadDocument(
  registry: Registry,
  saved: DocumentData,
  options: LoadOptions,
  open?: OpenLiveGraph,
  review?: (loading: Loading, root: unknown) => void,
): unknown {
  const document = migrate(registry, saved, options.onWarning ?? warnInConsole);
  const types = new Set(Object.keys(document.types));
  document.objects.forEach(({ $type }) => types.add($type));
  const classes = [...types].flatMap((id) => registry.find(id) ?? []);
  const builder = builderFor(registry, classes, document.document, options, open);
  const { live } = builder;
  builder.matches = live?.match(document);
  builder.tryLoading?.(document, options);
  for (;;) {
    builder.built = [];
    live?.freeStructs();
    const loading = builder.guard(() => startLoading(registry, document, options.resolve, builder));
    const read = builder.guard(() => readObjects(loading, options.as));
    if (live?.mustRepeat) {
      builder.undo();
      continue;
    }
    const built = builder.guard(() => {
      review?.(loading, read[0]);
      return finishObjects(loading, read, options);
    });
    const { reader, table } = loading;
    // A field that the file lacks may still hold a live object that is not claimed.
    const isWhole = reader.warnings.length === 0 && table.reached.length === table.slots.all.length;
    return finishLoad(builder, built, options, isWhole && !live?.hasUnclaimed());
  }
}
