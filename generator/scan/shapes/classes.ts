import { ts } from "@ts-morph/common";
import type { HandWrittenModel, Model, ValueTypeModel } from "../../model/model.js";
import type { ReferenceShape, Shape, StructShape, ValueShape } from "../../model/shape.js";
import { requestTypeIn } from "../classes/ancestry.js";
import { isBuiltByGame } from "../classes/construction.js";
import { headerOf } from "../classes/header.js";
import { withBases } from "../classes/instances.js";
import { opaqueBaseOf } from "../classes/items.js";
import { lineageOf } from "../classes/lineage.js";
import { definedOnly, unique } from "../collections.js";
import type { DefinitionOptions } from "../definitions.js";
import {
  findAdapters,
  findShipped,
  originOf,
  packageOf,
  refuseUnshipped,
} from "../packages/lookup.js";
import { report } from "../scanner.js";
import { builtinName, isClassInstance } from "./kinds.js";
import { abandon, refuse, show, type Place } from "./place.js";
import { spellValueType } from "./value-type-code.js";

/** The shape of a class instance. `undefined` for other types, and for built-ins with no adapter. */
export function readClass(type: ts.Type, place: Place): Shape | undefined {
  const { scanner } = place;
  const symbol = type.getSymbol();
  const definition = symbol && scanner.definitions.get(symbol);
  if (definition) {
    const { id, form, options } = definition;
    if (!id) return abandon(place);
    return form === "value"
      ? valueShape(place, id.text, options.values)
      : objectShape(id.text, options.values);
  }
  const node = symbol?.valueDeclaration;
  if (!node || !(isClassInstance(type) || builtinName(scanner, type))) return undefined;

  const shipped = readShipped(node, place);
  if (shipped || !ts.isClassLike(node)) return shipped;
  const header = headerOf(scanner, node);
  if (header) {
    refuseUnshipped(scanner, node, place.subject.node);
    if (!header.kind || !scanner.own.has(node.getSourceFile())) return abandon(place);
    if (isBuiltByGame(scanner, node)) checkNotOwned(place, header);
    const requestType = requestTypeIn(scanner, lineageOf(scanner, node).layers);
    return objectShape(header.id, { kind: header.kind, ...definedOnly({ requestType }) });
  }
  if (scanner.packages.isBroken(packageOf(scanner, node))) return abandon(place);
  return readUnmarked(type, node, place);
}

/** Takes a subclass of a value type's class where its object can be filled, and refuses any other. */
function readUnmarked(type: ts.Type, node: ts.ClassLikeDeclaration, place: Place): Shape {
  const { scanner, subject } = place;
  const cause = `is of the class ${show(place, type)}, which has no marker`;
  const advise = (remedy: string): Shape => refuse(place, "unmarkedClass", { cause, remedy });
  const { name } = type.getSymbol()!;
  const isOwn = scanner.own.has(node.getSourceFile());
  const mark = `Mark \`${name}\` with \`@struct\` if the field owns it, or with a kind, such as \`@component\`, if it is shared.`;
  const bases = withBases(scanner.checker, type).flatMap((base) => valueTypeOf(place, base) ?? []);
  const base = bases.find(({ subclasses }) => subclasses) ?? bases[0];
  const opaque = opaqueBaseOf(scanner, type);
  if (!base && opaque) {
    return advise(
      `A marker would not save the contents of a \`${opaque}\`. Adapt it with \`defineValueType(${name}, { id, toData, fromData })\`, whose \`toData\` gives them as plain data, or use a plain \`${opaque}\`.`,
    );
  }
  if (!base) {
    const adapt = spellValueType(scanner, type, node, subject.node);
    const foreign =
      originOf(scanner, node).package === "three"
        ? 'With `import "reflectory/three"`, its vectors, matrices and colours have value types.'
        : "If it is not data, leave it out and restore it in `afterLoad(context)`. If its package marks it, that package must ship its model.";
    return advise(`${isOwn ? mark : foreign} Otherwise adapt it${adapt}`);
  }
  if (!base.subclasses) {
    const add = base.isShipped
      ? `Give \`${base.name}\` a \`defineValueType\` of your own, with \`subclasses: true\``
      : `Add \`subclasses: true\` to the value type "${base.id}"`;
    return advise(
      `${add}, to save it as the \`${base.name}\` that it extends.${isOwn ? `\nOr, to save more: ${mark}` : ""}`,
    );
  }
  if (place.path !== subject.path || subject.isStored) {
    return advise(
      `Declare it as \`${base.name}\`, which is what would load here. Only a field itself can keep its \`${name}\`.`,
    );
  }
  place.status.isSubclass = true;
  return valueShape(place, base.id, base);
}

/** The value type of exactly this class: the project's own, or else a package's. */
function valueTypeOf(
  { scanner }: Place,
  type: ts.Type,
): (DefinitionOptions & { id: string; name: string; isShipped?: true }) | undefined {
  const symbol = type.getSymbol();
  const node = symbol?.valueDeclaration;
  if (!symbol || !node) return undefined;
  const { form, id, options } = scanner.definitions.get(symbol) ?? {};
  if (form === "value" && id) return { ...options!.values, id: id.text, name: symbol.name };
  const listOf = (model: Model): ValueTypeModel[] => model.valueTypes;
  const found = findShipped(scanner, node, listOf) ?? findAdapters(scanner, node, listOf)[0];
  return found && { ...found.entry, isShipped: true };
}

/** Warns where loading a field's owner would have to build an object of a `construct: false` class. */
function checkNotOwned(
  place: Place,
  { name, kind }: { name: string; kind: string | undefined },
): void {
  const { scanner, subject } = place;
  const isInline = subject.builds === "all" && place.objects.length === 0;
  if (kind === "struct" ? !subject.builds : !isInline) return;
  report(scanner, "unbuiltField", subject.node, {
    message: `\`${place.path}\` owns a \`${name}\`, which only the game may build, so its owner loads only \`into\` one that has it, and cannot be copied`,
    remedy: `Give \`${name}\` a \`static create(context, saved)\` in place of \`construct: false\`, or add \`construct: false\` to the owner too.`,
  });
}

/** The shape that holds an object of any of these, which are all structs or all references. */
export function joinClasses(classes: (StructShape | ReferenceShape)[]): Shape {
  const [requestType, ...others] = unique(classes.map((shape) => shape.requestType));
  return {
    shape: classes[0]!.shape,
    types: unique(classes.flatMap(({ types }) => types)),
    ...(requestType && others.length === 0 && { requestType }),
  };
}

/** Looks a class up in its own package's model, then in those of the other imported packages. */
function readShipped(node: ts.Declaration, place: Place): Shape | undefined {
  const { scanner } = place;
  const marked = findShipped(scanner, node, (model) => model.classes)?.entry;
  if (marked?.builtByGame) checkNotOwned(place, marked);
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
  return "stored" in entry ? valueShape(place, entry.id, entry) : objectShape(entry.id, entry);
}

function registeredIn(model: Model): (ValueTypeModel | HandWrittenModel)[] {
  return [...model.valueTypes, ...model.handWritten];
}

function objectShape(id: string, { kind, requestType }: DefinitionOptions): Shape {
  const shape = kind === "struct" ? "struct" : "reference";
  return { shape, types: [id], ...(requestType && { requestType }) };
}

function valueShape(
  place: Place,
  type: string,
  { requestType, valueType, fills }: DefinitionOptions,
): ValueShape {
  if (fills) place.status.filled ??= place;
  return { shape: "value", type, ...definedOnly({ requestType, valueType }) };
}
