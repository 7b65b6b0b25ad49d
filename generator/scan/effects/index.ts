import type { ts } from "@ts-morph/common";
import type {
  ClassModel,
  FieldModel,
  OpenFieldModel,
  UnmarkedBaseModel,
} from "../../model/model.js";
import { lineageOf } from "../classes/lineage.js";
import { ownStatic } from "../classes/statics.js";
import type { Scanner } from "../scanner.js";
import { mayFreeze } from "./freezing.js";
import { setterOrder } from "./setter-order.js";
import { isShared } from "./shared.js";
import { Trace } from "./trace.js";

/**
 * The classes that are free of side effects if the marked classes that they build are. That is
 * settled after all files are scanned, so that editing a struct does not scan its users again.
 */
export type Builds = [id: string, built: string[]][];

/** Adds what its code shows, such as `sideEffects` and its fields' `shared`, to the model of a class or of a package's base. */
export function withEffects<Type extends ClassModel | UnmarkedBaseModel>(
  scanner: Scanner,
  node: ts.Declaration,
  model: Type,
  builds?: Builds,
): Type {
  const { layers } = lineageOf(scanner, node);
  const fields: (FieldModel | OpenFieldModel)[] = [...model.fields, ...(model.openFields ?? [])];
  for (const field of fields) if (isShared(scanner, layers, field)) field.shared = true;

  const keys = fields.map(({ key }) => key);
  const { id, construct, createArguments } = model as Partial<ClassModel>;
  const create =
    construct === "create" || createArguments
      ? ownStatic(node as ts.ClassDeclaration, "create")
      : undefined;
  let trace = new Trace(scanner, layers, !builds).run(keys, create);
  // Only a marked class's source shows whether what is done to an object of it stays inside.
  if (trace.hasSideEffects && trace.builds.size > 0)
    trace = new Trace(scanner, layers, true).run(keys, create);
  if (trace.builds.size > 0) builds!.push([id!, [...trace.builds]]);
  const isLoaded = construct === "new" || construct === "create";
  const order = isLoaded && setterOrder(layers, model.fields);
  const isAssigned = isLoaded && model.fields.some(({ accessor }) => !accessor);
  // Not a copy: the rules find a model's places in source by its identity.
  return Object.assign(model, {
    ...(trace.hasSideEffects && { sideEffects: true }),
    ...(order && { setterOrder: order }),
    ...(isAssigned && mayFreeze(layers, create) && { mayFreeze: true }),
  });
}

/** The classes of all files, where one that builds a class with side effects has them too. */
export function spreadSideEffects(
  scans: { classes: ClassModel[]; builds: Builds }[],
): ClassModel[] {
  const classes = scans.flatMap((scan) => scan.classes);
  const builds = scans.flatMap((scan) => scan.builds);
  const ids = new Set(classes.filter(({ sideEffects }) => sideEffects).map(({ id }) => id));
  for (let known = 0; known < ids.size;) {
    known = ids.size;
    for (const [id, built] of builds) if (built.some((other) => ids.has(other))) ids.add(id);
  }
  return classes.map((model) => (ids.has(model.id) ? { ...model, sideEffects: true } : model));
}
