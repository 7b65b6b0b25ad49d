import { ts } from "@ts-morph/common";
import type { FieldModel, OpenFieldModel } from "../../model/model.js";
import { definedOnly } from "../collections.js";
import { widenFreshLiterals } from "../internals.js";
import { report, type Scanner } from "../scanner.js";
import { boundAs, partOf } from "../shapes/declared.js";
import { hintAt, type Bindings } from "../shapes/hints.js";
import type { ObjectTable } from "../shapes/object-table.js";
import { REFUSED } from "../shapes/place.js";
import { readType, type Reading } from "../shapes/read.js";
import { annotationOf, isFieldNode, spellDeclare, type FieldNode } from "../syntax/javascript.js";
import { FIELD_OPTIONS } from "../syntax/options.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { hasModifier } from "../syntax/symbols.js";
import { CALLBACKS, resolveCallbacks } from "./callbacks.js";
import type { FieldDraft } from "./drafts.js";
import { checkEmptyAssignments, startsUnset, withStartingNull } from "./emptiness.js";
import { applyFlags } from "./flags.js";
import { initialDataOf } from "./initial-data.js";
import { fieldDrafts } from "./initial-values.js";
import { typeSourceOf } from "./instances.js";
import { itemsTypeOf, observedTypeOf } from "./items.js";
import { baseClauseOf, type Layer } from "./lineage.js";
import { checkStartingValue } from "./starting-values.js";

/** The class whose fields are being read. */
export interface Owner {
  name: ts.Node;
  instance: ts.Type;
  isAbstract: boolean;
  /** Whether loading builds its objects. */
  isBuilt: boolean;
  /** Whether a base is unknown, so that a missing member proves nothing. */
  isIncomplete: boolean;
  /** The type arguments that its bases were given. */
  bindings: Bindings;
  objects: ObjectTable;
  layers: Layer[];
}

const HINTS = Object.keys(FIELD_OPTIONS).filter(
  (name) => !["was", "flags"].includes(name) && !(name in CALLBACKS),
);

export function readFields(
  scanner: Scanner,
  owner: Owner,
  drafts: ReadonlyMap<string, FieldDraft>,
): { fields: FieldModel[]; openFields: OpenFieldModel[] } {
  const fields: FieldModel[] = [];
  const openFields: OpenFieldModel[] = [];
  for (const [index, draft] of [...drafts.values()].entries()) {
    const reading = applyFlags(scanner, owner.objects, draft, readFieldType(scanner, owner, draft));
    const { shape: declared, outcome } = reading;
    const inPlace = isFilledInPlace(draft, reading);
    // A getter that `fields` names is fine once its class has the value type that another error asks for.
    if (!inPlace && !(draft.listed && outcome === "refused")) checkAccessors(scanner, draft);
    const node = ownPropertyOf(scanner, draft);
    const shape = node ? withStartingNull(scanner, node, draft.key, declared) : declared;
    const { key, hidden, declaredBy, readonly, initializer, doc } = draft;
    const rest = {
      required: draft.required || (node !== undefined && startsUnset(node, key, shape)),
      readonly,
      accessor: draft.accessor || inPlace,
      ...(inPlace && { inPlace }),
      ...definedOnly({ initializer, doc }),
      was: draft.was.map(({ name }) => name),
      options: hintsOf(draft),
      callbacks: owner.isIncomplete ? {} : resolveCallbacks(scanner, owner.instance, draft, drafts),
    };
    const field: FieldModel | OpenFieldModel =
      outcome === "open"
        ? { key, hidden, declaredBy, index, ...rest }
        : { key, hidden, declaredBy, shape, ...rest };
    if ("shape" in field) {
      if (node && outcome === "read") checkValues(scanner, owner, field, node);
      const walk = { scanner, objects: owner.objects.toModel() };
      const { origin, initialData: inherited } = draft;
      const initialData = origin ? initialDataOf(walk, field, origin, owner.name) : inherited;
      fields.push(Object.assign(field, definedOnly({ initialData })));
    } else openFields.push(field);
    fieldDrafts.set(field, draft);
    scanner.sites.fields.set(field, { options: draft.sites, typed: outcome === "read" });
  }
  return { fields, openFields };
}

function ownPropertyOf(scanner: Scanner, { origin: node }: FieldDraft): FieldNode | undefined {
  return node && isFieldNode(node) && scanner.own.has(node.getSourceFile()) ? node : undefined;
}

function checkValues(scanner: Scanner, owner: Owner, field: FieldModel, node: FieldNode): void {
  const type = ts.findAncestor(owner.name, ts.isClassLike);
  const declarer = ts.findAncestor(node, ts.isClassLike)!;
  if (ts.isPropertyDeclaration(node)) {
    checkStartingValue({ scanner, objects: owner.objects.toModel() }, field, node, type);
  }
  checkEmptyAssignments(scanner, field, declarer);
  if (type && type !== declarer) checkEmptyAssignments(scanner, field, type);
}

export function hintsOf({ options }: Pick<FieldDraft, "options">): FieldModel["options"] {
  const given = HINTS.filter((name) => Reflect.get(options, name) !== undefined);
  return Object.fromEntries(given.map((name) => [name, Reflect.get(options, name)]));
}

/** Whether a field has a value type, and may have to keep the object that it holds. */
function isFilledInPlace(draft: FieldDraft, { shape, keepsObject }: Reading): boolean {
  if ((shape.shape === "optional" ? shape.of : shape).shape !== "value") return false;
  const nodes = draft.member?.nodes ?? [];
  // A `declare` may be for a property that is `readonly` in its base.
  const isFixed =
    draft.readonly ||
    nodes.some((node) => hasModifier(node, ts.ModifierFlags.Ambient)) ||
    (nodes.length > 0 && nodes.every(ts.isGetAccessor));
  return Boolean(keepsObject || draft.inPlace || (draft.listed && isFixed));
}

function checkAccessors(scanner: Scanner, { key, member, listed }: FieldDraft): void {
  const [node, partner] = member?.nodes ?? [];
  if (!node || partner || !ts.isAccessor(node)) return;
  const isGetter = ts.isGetAccessor(node);
  const own = isGetter
    ? `Add \`set ${key}(value)\` to this class. If the value follows from other fields, it needs no marker.`
    : `Add \`get ${key}()\` to this class.`;
  report(scanner, "loneAccessor", listed ? nameNodeOf(listed) : node.name, {
    message: isGetter
      ? `\`${key}\` has a getter but no setter, so it could be saved but never loaded`
      : `\`${key}\` has a setter but no getter, so it cannot be saved`,
    remedy: listed
      ? "Name the properties that it follows from instead. A getter alone will do only for a value type, whose object is filled in place."
      : own,
  });
}

function readFieldType(scanner: Scanner, owner: Owner, draft: FieldDraft): Reading {
  const { checker } = scanner;
  const { key, shipped, member, listed } = draft;
  if (shipped) {
    const within = partOf(shipped.declared, key);
    const shape = owner.objects.adopt(shipped.shape, shipped.owner.objects, within);
    return { shape, outcome: "read" };
  }
  const items = itemsTypeOf(scanner, owner.instance, key);
  if (items) return readItemsType(scanner, owner, draft, items);
  const property = owner.instance.getProperty(key);
  const [written] = member?.nodes ?? [];
  if (!property && !owner.isIncomplete) {
    report(scanner, "unknownBase", owner.name, {
      message: `A mixin's return type hides the field \`${key}\` of \`${draft.declaredBy}\` from this class`,
      remedy: "Remove the mixin's return type, or add the field to it.",
      related: written && [{ site: siteOf(written.name), label: "declared here" }],
    });
  }
  if (!property) return { shape: REFUSED, outcome: "refused" };

  const isOwn = written && scanner.own.has(written.getSourceFile());
  const source = typeSourceOf(scanner, owner.instance, property);
  const declared = source.valueDeclaration ?? written;
  const annotation = written && annotationOf(written);
  const type = widenFreshLiterals(checker, checker.getTypeOfSymbol(source));
  const isBound =
    isOwn &&
    !owner.isAbstract &&
    isGeneric(written) &&
    type !== checker.getTypeAtLocation(written.name);
  // A load refills the observable collection that a field starts with, and could not make one.
  const observed = draft.initializer ? observedTypeOf(scanner, type) : undefined;
  return readType(scanner, owner.objects, observed ?? type, {
    path: key,
    name: key,
    bound: isBound
      ? boundAs(scanner, owner.instance, ts.findAncestor(written, ts.isClassLike)!)
      : undefined,
    node: isOwn ? (annotation ?? written.name) : listed ? nameNodeOf(listed) : owner.name,
    related: isBound ? [{ site: siteOf(owner.name), label: "inherited by this class" }] : [],
    hints: [...(declared ? [hintAt(declared, owner.bindings)] : []), ...owner.bindings.values()],
    narrowing:
      listed && !isOwn
        ? `Say what it holds in your game: write ${spellDeclare(owner.name, key)}.`
        : undefined,
    untyped: draft.options.untyped ?? false,
    mayBeOpen: owner.isAbstract,
    builds: owner.isBuilt ? (draft.options.inline ? "all" : "structs") : undefined,
    isErased: !written && draft.hidden,
  });
}

function readItemsType(scanner: Scanner, owner: Owner, draft: FieldDraft, type: ts.Type): Reading {
  const [first] = owner.layers;
  const clause = first && !first.shipped ? baseClauseOf(first.node) : undefined;
  return readType(scanner, owner.objects, type, {
    path: draft.key,
    name: "items",
    node: clause && scanner.own.has(clause.getSourceFile()) ? clause : owner.name,
    related: [],
    hints: [...(clause ? [hintAt(clause, owner.bindings)] : []), ...owner.bindings.values()],
    untyped: draft.options.untyped ?? false,
    mayBeOpen: owner.isAbstract,
    builds: owner.isBuilt ? (draft.options.inline ? "all" : "structs") : undefined,
  });
}

function isGeneric(member: ts.Node): boolean {
  return ts.findAncestor(member, ts.isClassLike)?.typeParameters !== undefined;
}
