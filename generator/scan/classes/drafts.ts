import { ts } from "@ts-morph/common";
import type { FieldOptions } from "../../../runtime/index.js";
import type { FieldSites, Named } from "../../check/sites.js";
import type { Site } from "../../diagnostics/diagnostic.js";
import {
  allHints,
  ITEMS_KEY,
  type ButtonModel,
  type FieldModel,
  type InheritedModel,
  type StatedHints,
} from "../../model/model.js";
import type { Declared, Shape } from "../../model/shape.js";
import { definedOnly } from "../collections.js";
import type { Scanner } from "../scanner.js";
import { declaredAt } from "../shapes/declared.js";
import { docOf, markedDocOf } from "../syntax/docs.js";
import { isFieldNode, startingValueOf } from "../syntax/javascript.js";
import { hasKeyword } from "../syntax/nodes.js";
import { namesIn, type Given } from "../syntax/options.js";
import { declaredName, hasModifier } from "../syntax/symbols.js";
import { isHidden } from "./instances.js";
import type { Layer } from "./lineage.js";
import { listedDeclarations, listingsOf, type Listing } from "./listed-fields.js";
import { membersOf, type Member } from "./members.js";

/** A field with the declarations of all its layers merged, before its type is read. */
export interface FieldDraft extends Omit<FieldModel, "shape" | "was" | "options"> {
  was: Named[];
  options: FieldOptions;
  sites: FieldSites["options"];
  /** The field's last declaration, unless that is in a package. */
  member?: Member;
  /** The declaration that gives the field its initial value: the last one without `declare`. */
  origin?: ts.Node | undefined;
  /** Where a class's `fields` last named it. */
  listed?: ts.Declaration | undefined;
  /** The field's shape, if its last declaration is in a package and has no open type parameter. */
  shipped?: { shape: Shape; owner: InheritedModel; declared: Declared };
  /** The field as a package has it, whatever is declared after that. */
  inherited?: FieldDraft["shipped"] | undefined;
  /** What the last layer that declared the field said of it. */
  stated: StatedHints;
}

export interface ButtonDraft {
  model: ButtonModel;
  member?: Member;
}

export interface Drafts {
  fields: Map<string, FieldDraft>;
  buttons: Map<string, ButtonDraft>;
  /** For each layer, the fields that it declares. */
  stated: Map<Layer, [key: string, hints: StatedHints][]>;
}

/** Merges the members of all layers. An override keeps its base's position, as `Map.set` does. */
export function draftMembers(
  scanner: Scanner,
  layers: Layer[],
  fallback: Site,
  hasItems = false,
): Drafts {
  const drafts: Drafts = { fields: new Map(), buttons: new Map(), stated: new Map() };
  for (const layer of layers) {
    const before = new Set(drafts.fields.values());
    if (hasItems && !layer.shipped && !drafts.fields.has(ITEMS_KEY)) addItems(drafts, layer.node);
    if (layer.shipped) addShipped(drafts, layer.shipped, declaredAt(scanner, layer.node), fallback);
    else addMembers(scanner, drafts, layer.node);
    const declared = [...drafts.fields.values()].filter((draft) => !before.has(draft));
    drafts.stated.set(
      layer,
      declared.map(({ key, stated }) => [key, stated]),
    );
  }
  return drafts;
}

function addMembers(scanner: Scanner, drafts: Drafts, node: ts.ClassLikeDeclaration): void {
  const listings = listingsOf(scanner, node);
  for (const listing of listings) addListed(scanner, drafts, node, listing);
  for (const member of membersOf(scanner, node)) {
    if (listings.some(({ key }) => key === member.key)) continue;
    const field = drafts.fields.get(member.key);
    const button = drafts.buttons.get(member.key);
    if (field || member.field) {
      const declaredBy = field?.declaredBy ?? layerName(node);
      drafts.fields.set(member.key, overlayField(scanner, field, member, declaredBy));
    } else if (button || member.button) {
      const model = overlayButton(scanner, button?.model, member);
      drafts.buttons.set(member.key, { model, member });
    }
  }
}

/** A nameless class goes by the name of the constant or the mixin function around it. */
function layerName(node: ts.ClassLikeDeclaration): string {
  const isNamed = (other: ts.Node): other is ts.NamedDeclaration =>
    (ts.isFunctionDeclaration(other) || ts.isVariableDeclaration(other)) &&
    other.name !== undefined;
  return declaredName(node.name ? node : (ts.findAncestor(node, isNamed) ?? node));
}

const UNDECLARED: Omit<FieldDraft, "key" | "declaredBy"> = {
  ...overlayOptions(undefined, undefined),
  hidden: false,
  required: false,
  readonly: false,
  accessor: true,
  callbacks: {},
  stated: {},
};

function addItems({ fields }: Drafts, node: ts.ClassLikeDeclaration): void {
  const options = { label: "Items" };
  const declaredBy = layerName(node);
  fields.set(ITEMS_KEY, { ...UNDECLARED, key: ITEMS_KEY, declaredBy, options, stated: options });
}

/** Marks the property that `fields` names. For a field of a base, it only lays options over the base's. */
function addListed(
  scanner: Scanner,
  { fields }: Drafts,
  owner: ts.ClassLikeDeclaration,
  listing: Listing,
): void {
  const { key, node, field } = listing;
  let draft = fields.get(key);
  let declaredDoc: string | undefined;
  if (!draft || membersOf(scanner, owner).some((member) => member.key === key)) {
    const nodes = listedDeclarations(scanner, owner, listing);
    if (!nodes) return;
    const declaredBy = draft?.declaredBy ?? layerName(owner);
    draft = nodes[0]
      ? overlayField(scanner, draft, { key, nodes: nodes as Member["nodes"] }, declaredBy)
      : { ...UNDECLARED, key, declaredBy };
    declaredDoc = draft.stated.tooltip;
    if (!isInClassBody(draft.origin)) {
      draft = { ...draft, accessor: true, required: false, origin: undefined };
    }
  }
  const ownDoc = markedDocOf(scanner, node) ?? declaredDoc;
  const doc = ownDoc ?? draft.doc;
  fields.set(key, {
    ...draft,
    ...overlayOptions(draft, field),
    ...definedOnly({ doc }),
    listed: node,
    stated: statedBy(field?.values, ownDoc),
  });
}

/** Whether a property is declared by code that runs. Typings may hide a setter, and show no initializer. */
function isInClassBody(node: ts.Node | undefined): boolean {
  const isDeclared = (part: ts.Node): boolean => hasKeyword(part, ts.SyntaxKind.DeclareKeyword);
  if (!node || node.getSourceFile().isDeclarationFile) return false;
  const isMember = isFieldNode(node) || ts.isParameter(node) || ts.isAccessor(node);
  return isMember && !!ts.findAncestor(node, ts.isClassLike) && !ts.findAncestor(node, isDeclared);
}

function addShipped(drafts: Drafts, owner: InheritedModel, declared: Declared, site: Site): void {
  const fields: (Omit<FieldModel, "shape"> & { shape?: Shape })[] = [...owner.fields];
  for (const open of owner.openFields ?? []) fields.splice(open.index, 0, open);
  for (const field of fields) {
    const was = field.was.map((name) => ({ name, site }));
    const shipped = field.shape && { shipped: { shape: field.shape, owner, declared } };
    drafts.fields.set(field.key, { ...field, was, sites: {}, ...shipped, stated: allHints(field) });
  }
  for (const model of owner.buttons) drafts.buttons.set(model.key, { model });
}

function overlayField(
  scanner: Scanner,
  base: FieldDraft | undefined,
  member: Member,
  declaredBy: string,
): FieldDraft {
  const { key, nodes, field } = member;
  const [node] = nodes;
  const { exclamationToken } = node as Partial<ts.PropertyDeclaration>;
  // `declare` only narrows the type: the base's field is still the one that is made.
  const kept = hasModifier(node, ts.ModifierFlags.Ambient) ? base : undefined;
  const value = nodes.map(startingValueOf).findLast(Boolean);
  const initializer = kept?.initializer ?? value?.getText().replace(/\s+/g, " ");
  const ownDoc = nodes.map((part) => markedDocOf(scanner, part)).find(Boolean);
  const doc = ownDoc ?? base?.doc;
  return {
    key,
    hidden: nodes.some(isHidden),
    declaredBy,
    required: kept?.required ?? exclamationToken !== undefined,
    readonly: hasModifier(node, ts.ModifierFlags.Readonly),
    accessor:
      kept?.accessor ?? (ts.isAccessor(node) || hasModifier(node, ts.ModifierFlags.Accessor)),
    ...definedOnly({ initializer, doc, inPlace: kept?.inPlace }),
    ...overlayOptions(base, field),
    callbacks: base?.callbacks ?? {},
    origin: kept?.origin ?? node,
    listed: base?.listed,
    inherited: base?.shipped ?? base?.inherited,
    member,
    stated: statedBy(field?.values, ownDoc),
  };
}

/** An option that is `undefined`, as `max: Infinity` is, takes back the base's. */
function statedBy(options: FieldOptions = {}, tooltip: string | undefined): StatedHints {
  const { flags: _, ...hints } = options;
  const given = Object.entries(hints).map(([name, value]) => [name, value ?? false]);
  return { ...Object.fromEntries(given), ...definedOnly({ tooltip }) };
}

function overlayOptions(
  base: FieldDraft | undefined,
  given: Given<FieldOptions> | undefined,
): Pick<FieldDraft, "was" | "options" | "sites"> {
  const added = given ? namesIn(given, "was") : [];
  return {
    // Data may have been saved under any former name, so a subclass cannot remove one.
    was: [
      ...(base?.was ?? []),
      ...added.filter(({ name }) => !base?.was.some((old) => old.name === name)),
    ],
    options: { ...base?.options, ...given?.values },
    sites: { ...base?.sites, ...given?.sites },
  };
}

function overlayButton(
  scanner: Scanner,
  base: ButtonModel | undefined,
  member: Member,
): ButtonModel {
  const { label, group } = { ...base, ...member.button?.values };
  const doc = member.nodes.map((node) => docOf(scanner, node).text).find(Boolean) ?? base?.doc;
  const hidden = member.nodes.some(isHidden);
  return { key: member.key, hidden, ...definedOnly({ label, group, doc }) };
}
