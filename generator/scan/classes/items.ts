// The items of a class that extends `Map`, `Set` or `Array`. They are a field like any other.
import { ts } from "@ts-morph/common";
import { ITEMS_KEY, type FieldModel } from "../../model/model.js";
import { packageOf } from "../packages/lookup.js";
import { report, type Scanner } from "../scanner.js";
import { builtinName, collectionBaseOf } from "../shapes/kinds.js";
import { walk } from "../syntax/nodes.js";
import { nameNodeOf } from "../syntax/site.js";
import { withBases } from "./instances.js";
import type { Layer } from "./lineage.js";
import { listingsOf } from "./listed-fields.js";
import { membersOf } from "./members.js";

/** The language's other classes whose contents are in no property. */
const OPAQUE =
  /^(\w+Array|Date|RegExp|Weak(Map|Set|Ref)|ArrayBuffer|DataView|String|Number|Boolean)$/;

/** The name of such a class that `type` extends. */
export function opaqueBaseOf(scanner: Scanner, type: ts.Type): string | undefined {
  return withBases(scanner.checker, type)
    .map((base) => builtinName(scanner, base))
    .find((name) => name && OPAQUE.test(name));
}

/** Whether an accessor works on the contents of `this`, as `[...this]` and `this.clear()` do. */
function usesContents(accessor: ts.Node, own: ReadonlySet<string>): boolean {
  let isFound = false;
  walk(accessor, (node) => {
    if (node.kind !== ts.SyntaxKind.ThisKeyword && node.kind !== ts.SyntaxKind.SuperKeyword) return;
    const { parent } = node;
    if (!ts.isPropertyAccessExpression(parent)) isFound ||= !ts.isElementAccessExpression(parent);
    else
      isFound ||=
        !own.has(parent.name.text) && !/^(#|(size|length|get|has|at)$)/.test(parent.name.text);
  });
  return isFound;
}

/** Whether a marked getter and setter save the contents already. */
function savesContents(scanner: Scanner, layers: Layer[]): boolean {
  const nodes = layers.flatMap((layer) => (layer.shipped ? [] : layer.node));
  const members = nodes.flatMap((node) => membersOf(scanner, node));
  const listed = nodes.flatMap((node) => listingsOf(scanner, node)).map(({ key }) => key);
  const own = new Set(members.map(({ key }) => key));
  return members.some(
    ({ key, field, nodes: [...parts] }) =>
      (field || listed.includes(key)) &&
      [ts.isGetAccessor, ts.isSetAccessor].every((isOfKind) =>
        parts.some((part) => isOfKind(part) && usesContents(part, own)),
      ),
  );
}

/** Whether a class needs the field `ITEMS_KEY`, and has it from no base in a package. */
export function needsItemsField(scanner: Scanner, layers: Layer[], instance: ts.Type): boolean {
  if (!collectionBaseOf(scanner, instance)) return false;
  const shipped = layers.flatMap(({ shipped: base }) => [
    ...(base?.fields ?? []),
    ...(base?.openFields ?? []),
  ]);
  const holdsItems = (field: Partial<FieldModel>): boolean | undefined =>
    field.accessor && field.shape?.shape !== "scalar";
  return !shipped.some(holdsItems) && !savesContents(scanner, layers);
}

/** The collection that a class extends, with its type arguments, such as `Set<string>`. */
export function itemsTypeOf(scanner: Scanner, instance: ts.Type, key: string): ts.Type | undefined {
  const name = key === ITEMS_KEY && collectionBaseOf(scanner, instance);
  if (!name) return undefined;
  // A generic base lacks the arguments that a subclass gives it.
  const told = iteratedBy(scanner, instance);
  return [...(told ? [told] : []), ...withBases(scanner.checker, instance)].find(
    (type) => builtinName(scanner, type) === name,
  );
}

/** The language's collection that one of MobX's stands for. */
export function observedTypeOf(scanner: Scanner, type: ts.Type): ts.Type | undefined {
  const isObservable = /^(ObservableMap|ObservableSet|IObservableArray)$/.test(
    type.getSymbol()?.name ?? "",
  );
  const node = isObservable && type.getSymbol()!.declarations?.[0];
  return node && packageOf(scanner, node)?.name === "mobx" ? iteratedBy(scanner, type) : undefined;
}

/** What the `forEach` of a collection hands its callback as the third argument. */
function iteratedBy({ checker }: Scanner, instance: ts.Type): ts.Type | undefined {
  const parameter = (type: ts.Type | undefined, index: number): ts.Type | undefined => {
    const symbol = type?.getCallSignatures()[0]?.parameters[index];
    return symbol && checker.getTypeOfSymbol(symbol);
  };
  const forEach = instance.getProperty("forEach");
  return parameter(parameter(forEach && checker.getTypeOfSymbol(forEach), 0), 2);
}

/** Refuses a class that extends `Date`, say, unless a getter and setter save what it holds. */
export function checkNotOpaque(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
  model: { name: string; fields: FieldModel[] },
  instance: ts.Type,
): void {
  const base = opaqueBaseOf(scanner, instance);
  if (!base || model.fields.some(({ accessor }) => accessor)) return;
  report(scanner, "unsavedItems", nameNodeOf(node), {
    message: `\`${model.name}\` extends \`${base}\`, whose contents are no fields, so they would not load`,
    remedy:
      "Keep them in a field, or mark a getter that gives them with a setter that puts them back. Or remove the marker, and adapt the class with `defineValueType`.",
  });
}
