// A whole load: all of it is applied, or none.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import type { DocumentData } from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { warnInConsole } from "../error.js";
import { Builder } from "./builder.js";
import { runAfterLoad, runHook, type Bound } from "./hooks.js";
import {
  fillObjects,
  startLoading,
  tryLoading,
  type Built,
  type LoadOptions,
} from "./load-document.js";
import { match } from "./match.js";
import { migrate } from "./migrate.js";
import { candidateOf, survey, TAKEN } from "./survey.js";
import { Undo } from "./undo.js";

/**
 * A builder for a file of these classes. It starts on a trial, unless a load that fails leaves no trace
 * anyway: its new objects are thrown away, and the fields of live ones are put back.
 */
export function builderFor(
  registry: Registry,
  classes: ClassBinding[],
  { into, context }: LoadOptions,
): Builder {
  const builder = new Builder(registry, context);
  const setsLive =
    into !== undefined && classes.some(({ fields }) => fields.some((each) => each.accessor));
  builder.isTrial = setsLive || classes.some((each) => each.sideEffects);
  if (into !== undefined) builder.undo = new Undo(registry, setsLive);
  return builder;
}

/** Runs `afterLoad`, and gives the load's result. */
export function finishLoad(
  builder: Builder,
  [root, loaded]: Built,
  { into }: LoadOptions,
): unknown {
  builder.guard(() => runAfterLoad(loaded, builder.context));
  if (Array.isArray(into)) keptDocuments.set(into, keptDocuments.get(root as object)!);
  return into ?? root;
}

export function loadDocument(
  registry: Registry,
  saved: DocumentData,
  options: LoadOptions,
): unknown {
  const { into, resolve, onDrop, onWarning = warnInConsole } = options;
  const document = migrate(registry, saved, onWarning);
  const types = new Set(Object.keys(document.types));
  for (const row of document.objects) types.add(row.$type);
  const builder = builderFor(
    registry,
    [...types].flatMap((id) => registry.find(id) ?? []),
    options,
  );
  const before = builder.undo && survey(registry, into, document.document).objects;
  if (before) match(registry, document, into, before);
  if (builder.isTrial) tryLoading(document, builder, options);

  const loading = builder.guard(() => startLoading(registry, document, resolve, builder));
  const root = finishLoad(
    builder,
    builder.guard(() => fillObjects(loading, options)),
    options,
  );
  // Where each live object has a row, and the game is given every row, none has been dropped.
  const isWhole =
    loading.reader.warnings.length === 0 &&
    loading.table.reached.length === document.objects.length;
  if (onDrop && before?.some(({ rank }) => rank !== TAKEN || !isWhole)) {
    survey(registry, into, document.document);
    const dropped = before.filter(({ self }) => !candidateOf(self));
    runHook(
      "onDrop",
      dropped.map(({ self, binding }): Bound => [self, binding]),
      onDrop,
    );
  }
  return root;
}
