import type { ts } from "@ts-morph/common";
import type { HandWrittenModel, ValueTypeModel } from "../model/model.js";
import { definedOnly } from "./collections.js";
import type { Definition } from "./definitions.js";
import { originOf } from "./packages/lookup.js";
import type { Scanner } from "./scanner.js";
import { ObjectTable } from "./shapes/object-table.js";
import { hintAt } from "./shapes/hints.js";
import { readType } from "./shapes/read.js";
import { namesIn } from "./syntax/options.js";
import { nameNodeOf, siteOf } from "./syntax/site.js";
import { declaredName } from "./syntax/symbols.js";

export function readHandWritten(scanner: Scanner, definition: Definition): HandWrittenModel[] {
  const { kind, requestType } = definition.options.values;
  const declared = { ...(kind && { kind }), ...(requestType && { requestType }) };
  return register(scanner, definition, () => declared);
}

export function readValueType(scanner: Scanner, definition: Definition): ValueTypeModel[] {
  const { checker } = scanner;
  const { call, entries, options } = definition;
  const toData = entries.findLast((entry) => entry.name === "toData");
  const result = checker.getTypeAtLocation(call) as ts.TypeReference;
  const [, stored = checker.getUnknownType()] = checker.getTypeArguments(result);
  return register(scanner, definition, (name) => {
    const objects = new ObjectTable();
    const { shape } = readType(scanner, objects, stored, {
      path: "toData()",
      isStored: true,
      name: `${name}Data`,
      node: toData ? nameNodeOf(toData.node) : call.expression,
      hints: [...(call.typeArguments ?? []), toData?.value ?? call].map((node) => hintAt(node)),
    });
    const { widget, requestType, valueType, subclasses, fills } = options.values;
    const declared = definedOnly({
      widget,
      requestType,
      valueType,
      subclasses: subclasses || undefined,
      fills: fills || undefined,
    });
    return { ...declared, stored: shape, objects: objects.toModel() };
  });
}

/** A definition's model, unless its id or its export was refused. `readRest` gets the class's name. */
function register<Rest>(
  scanner: Scanner,
  { id, target, export: exported, options }: Definition,
  readRest: (name: string) => Rest,
): (HandWrittenModel & Rest)[] {
  if (!id || !exported) return [];
  const name = declaredName(target);
  const origin = scanner.project.package && { origin: originOf(scanner, target) };
  const model = { id: id.text, name, ...origin, export: exported, ...readRest(name) };
  const was = namesIn(options, "was");
  scanner.sites.types.set(model, { name: id.text, site: siteOf(id.node), was });
  return [model];
}
