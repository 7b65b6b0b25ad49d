// The order in which a class's setters can each run once, and see the values of the others.
import { ts } from "@ts-morph/common";
import type { FieldModel } from "../../model/model.js";
import type { Layer } from "../classes/lineage.js";
import { unwrap, walk } from "../syntax/nodes.js";
import { instanceMembersOf, isAccess, isSelf, keyOf } from "./sources.js";

/** The properties of `this` that some code reads and assigns, as paths such as `stats.max`. */
interface Uses {
  reads: Set<string>;
  writes: Set<string>;
}

/** The names after `this` in a chain of accesses. */
function pathOf(written: ts.Node): string[] | undefined {
  const node = unwrap(written);
  if (isSelf(node)) return [];
  if (!isAccess(node)) return undefined;
  const name = ts.isPropertyAccessExpression(node) ? node.name : node.argumentExpression;
  const isNamed = ts.isPropertyAccessExpression(node) || ts.isStringLiteralLike(name);
  const before = isNamed ? pathOf(node.expression) : undefined;
  return before && [...before, (name as ts.Identifier).text];
}

/** The operator that assigns to `node`, if one does. */
function assignmentTo(node: ts.Node): ts.SyntaxKind | undefined {
  const { left, operatorToken } = node.parent as Partial<ts.BinaryExpression>;
  const sign = left === node ? operatorToken?.kind : undefined;
  const { FirstAssignment, LastAssignment } = ts.SyntaxKind;
  return sign && sign >= FirstAssignment && sign <= LastAssignment ? sign : undefined;
}

/** What reading or assigning a member uses, through the class's own accessors and methods. */
function usesOf(members: ts.ClassElement[], key: string, isAssigned: boolean): Uses {
  const uses: Uses = { reads: new Set(), writes: new Set() };
  const reached = new Set<ts.Node>();
  const use = (path: string[], isWrite: boolean): void => {
    const isSet = isWrite && path.length === 1;
    if (isWrite) uses.writes.add(path.join("."));
    for (let length = 1; length <= path.length - Number(isWrite); length++) {
      uses.reads.add(path.slice(0, length).join("."));
    }
    for (const member of members) {
      const runs = ts.isSetAccessor(member)
        ? isSet
        : !isSet && (ts.isGetAccessor(member) || ts.isMethodDeclaration(member));
      if (runs && keyOf(member) === path[0]) reached.add(member);
    }
  };
  use([key], isAssigned);
  for (const member of reached) {
    walk(member, (node) => {
      if (
        ts.isVariableDeclaration(node) &&
        node.initializer &&
        ts.isObjectBindingPattern(node.name)
      ) {
        const path = pathOf(node.initializer);
        for (const { name, propertyName = name } of node.name.elements) {
          if (path && ts.isIdentifier(propertyName)) use([...path, propertyName.text], false);
        }
      }
      const path = isAccess(node) && pathOf(node);
      if (!path) return true;
      const sign = assignmentTo(node);
      if (sign) use(path, true);
      if (sign !== ts.SyntaxKind.EqualsToken) use(path, false);
      return false;
    });
  }
  return uses;
}

/**
 * The keys of the accessors among `fields`, each after those whose value it reads and those that overwrite it.
 * Setters that depend on each other stay in their order. If all do, the result is `undefined`.
 */
export function setterOrder(layers: Layer[], fields: FieldModel[]): string[] | undefined {
  const keys = fields.filter(({ accessor }) => accessor).map(({ key }) => key);
  if (keys.length < 2) return undefined;
  const members = layers.flatMap((layer) => (layer.shipped ? [] : instanceMembersOf(layer)));
  const setters = keys.map((key) => usesOf(members, key, true));
  /** For each, the places of its value: what its getter reads and its setter assigns. */
  const stores = keys.map((key, at) =>
    [...usesOf(members, key, false).reads].filter((path) => setters[at]!.writes.has(path)),
  );
  const dependsOn = (at: number, other: number): boolean =>
    stores[other]!.some((path) => setters[at]!.reads.has(path)) ||
    stores[at]!.some((path) => setters[other]!.writes.has(path));
  const places = [...keys.keys()];
  const needs = places.map((at) => {
    const found = new Set([at]);
    for (const each of found) {
      for (const other of places) if (!found.has(other) && dependsOn(each, other)) found.add(other);
    }
    return found;
  });

  const left = new Set(places);
  const isReady = (at: number): boolean =>
    [...needs[at]!].every((other) => !left.has(other) || needs[other]!.has(at));
  const order = places.map(() => {
    const next = [...left].find(isReady)!;
    left.delete(next);
    return keys[next]!;
  });
  return order.some((key, at) => key !== keys[at]) ? order : undefined;
}
