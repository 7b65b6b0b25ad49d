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
  const model = registration(scanner, definition);
  const { kind, requestType } = definition.options.values;
  if (!model) return [];
  const declared = { ...(kind && { kind }), ...(requestType && { requestType }) };
  return [withSites(scanner, definition, { ...model, ...declared })];
}

export function readValueType(scanner: Scanner, definition: Definition): ValueTypeModel[] {
  const { checker } = scanner;
  const { call, entries, options } = definition;
  const model = registration(scanner, definition);
  const toData = entries.findLast((entry) => entry.name === "toData");
  const result = checker.getTypeAtLocation(call) as ts.TypeReference;
  const [, stored = checker.getUnknownType()] = checker.getTypeArguments(result);
  if (!model) return [];

  const objects = new ObjectTable();
  const { shape } = readType(scanner, objects, stored, {
    path: "toData()",
    isStored: true,
    name: `${model.name}Data`,
    node: toData ? nameNodeOf(toData.node) : call.expression,
    hints: [...(call.typeArguments ?? []), toData?.value ?? call].map((node) => hintAt(node)),
  });
  const { widget, requestType, valueType, subclasses } = options.values;
  const declared = definedOnly({
    widget,
    requestType,
    valueType,
    subclasses: subclasses || undefined,
  });
  const whole = { ...model, ...declared, stored: shape, objects: objects.toModel() };
  return [withSites(scanner, definition, whole)];
}

function registration(scanner: Scanner, definition: Definition): HandWrittenModel | undefined {
  const { id, target, export: exported } = definition;
  if (!id || !exported) return undefined;
  const origin = scanner.project.package && originOf(scanner, target);
  return { id: id.text, name: declaredName(target), ...(origin && { origin }), export: exported };
}

function withSites<Entry extends { id: string }>(
  scanner: Scanner,
  { id, call, options }: Definition,
  model: Entry,
): Entry {
  const was = namesIn(options, "was");
  scanner.sites.types.set(model, { name: model.id, site: siteOf(id?.node ?? call), was });
  return model;
}
