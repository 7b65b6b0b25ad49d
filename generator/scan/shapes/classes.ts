import { ts } from "@ts-morph/common";
import type { HandWrittenModel, Model, ValueTypeModel } from "../../model/model.js";
import type { Shape, ValueShape } from "../../model/shape.js";
import { requestTypeIn } from "../classes/ancestry.js";
import { headerOf } from "../classes/header.js";
import { lineageOf } from "../classes/lineage.js";
import { definedOnly, unique } from "../collections.js";
import type { DefinitionOptions } from "../definitions.js";
import { findAdapters, findShipped, packageOf, refuseUnshipped } from "../packages/lookup.js";
import { builtinName, isClassInstance } from "./kinds.js";
import { inSourceOrder } from "./order.js";
import { abandon, refuse, REFUSED, show, type Place } from "./place.js";

/** The shape of a class instance. `undefined` for other types, and for built-ins with no adapter. */
export function readClass(type: ts.Type, place: Place): Shape | undefined {
  const { scanner } = place;
  const symbol = type.getSymbol();
  const definition = symbol && scanner.definitions.get(symbol);
  if (definition) {
    const { id, form, options } = definition;
    if (!id) return abandon(place);
    return (form === "value" ? valueShape : objectShape)(id.text, options.values);
  }
  const node = symbol?.valueDeclaration;
  if (!node || !(isClassInstance(type) || builtinName(scanner, type))) return undefined;

  const shipped = readShipped(node, place);
  if (shipped || !ts.isClassLike(node)) return shipped;
  const header = headerOf(scanner, node);
  if (header) {
    refuseUnshipped(scanner, node, place.subject.node);
    if (!header.kind || !scanner.own.has(node.getSourceFile())) return abandon(place);
    const requestType = requestTypeIn(scanner, lineageOf(scanner, node).layers);
    return objectShape(header.id, { kind: header.kind, ...definedOnly({ requestType }) });
  }
  if (scanner.packages.isBroken(packageOf(scanner, node))) return abandon(place);
  const adapt = `\`export const adapter = defineValueType(${symbol.name}, { id, toData, fromData })\``;
  return refuse(place, "unmarkedClass", {
    cause: `is a ${show(place, type)}, a class without a marker`,
    remedy: scanner.own.has(node.getSourceFile())
      ? `Mark \`${symbol.name}\` with \`@struct\` if the field owns it, or with a kind, such as \`@component\`, if it is shared. Or adapt it: ${adapt}.`
      : `Adapt it: ${adapt}. If its package marks it, that package must ship its model.`,
  });
}

export function readClassUnion(whole: ts.Type, members: ts.Type[], place: Place): Shape {
  const ordered = inSourceOrder(place.scanner, members, whole, place.hints);
  const shapes = ordered.map((member) => readClass(member, place) ?? REFUSED);
  const [first = REFUSED] = shapes;
  if (shapes.includes(REFUSED)) return REFUSED;
  const isFirstValueType = (shape: Shape): boolean =>
    shape.shape === "value" && first.shape === "value" && shape.type === first.type;
  if (shapes.every(isFirstValueType)) return first;
  const classes = shapes.filter((shape) => shape.shape === "struct" || shape.shape === "reference");
  if (classes.length < shapes.length) {
    const cause = `is ${show(place, whole)}, but saved data does not say which value type it holds`;
    const remedy = "Use one of them, or wrap each in a `@struct` class and make a union of those.";
    return refuse(place, "mixedUnion", { cause, remedy });
  }
  if (classes.some(({ shape }) => shape !== first.shape)) {
    return refuse(place, "mixedUnion", {
      cause: `is ${show(place, whole)}, which mixes structs, owned by the field, with shared objects`,
      remedy: "Make them all structs or all kinds, or use a field for each.",
    });
  }
  const [requestType, ...others] = unique(classes.map((shape) => shape.requestType));
  return {
    shape: first.shape === "struct" ? "struct" : "reference",
    types: unique(classes.flatMap(({ types }) => types)),
    ...(requestType && others.length === 0 && { requestType }),
  };
}

/** Looks a class up in its own package's model, then in those of the other imported packages. */
function readShipped(node: ts.Declaration, place: Place): Shape | undefined {
  const { scanner } = place;
  const marked = findShipped(scanner, node, (model) => model.classes)?.entry;
  if (marked) return objectShape(marked.id, marked);
  const own = findShipped(scanner, node, registeredIn);
  const [found, rival] = own ? [own] : findAdapters(scanner, node, registeredIn);
  if (found && rival) {
    const names = [found, rival]
      .map(({ shipped }) => `"${shipped.model.package.bindings}"`)
      .join(" and ");
    return refuse(place, "duplicateDefinition", {
      cause: `is a \`${found.entry.name}\`, which both ${names} register`,
      remedy: "Settle it with a `defineValueType` of your own, which wins over theirs.",
    });
  }
  if (!found) return undefined;
  const { entry } = found;
  return "stored" in entry ? valueShape(entry.id, entry) : objectShape(entry.id, entry);
}

function registeredIn(model: Model): (ValueTypeModel | HandWrittenModel)[] {
  return [...model.valueTypes, ...model.handWritten];
}

function objectShape(id: string, { kind, requestType }: DefinitionOptions): Shape {
  const shape = kind === "struct" ? "struct" : "reference";
  return { shape, types: [id], ...(requestType && { requestType }) };
}

function valueShape(type: string, { requestType, valueType }: DefinitionOptions): ValueShape {
  return { shape: "value", type, ...definedOnly({ requestType, valueType }) };
}
