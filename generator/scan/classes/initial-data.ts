// Tells a field's default as saved data, so that a migration step can be given it years later.
import { ts } from "@ts-morph/common";
import type { Json } from "../../lock/lock.js";
import type { ObjectModel } from "../../model/model.js";
import { byShape, type Shape, type ShapeTable } from "../../model/shape.js";
import { findShipped } from "../packages/lookup.js";
import type { Scanner } from "../scanner.js";
import { constantOf } from "../syntax/constants.js";
import { startingValueOf } from "../syntax/javascript.js";
import { Literals, NotConstant } from "../syntax/literals.js";
import { isAssignment, isThisProperty, unwrap } from "../syntax/nodes.js";
import { symbolOf } from "../syntax/symbols.js";
import { emptinessOf } from "./emptiness.js";
import { headerOf } from "./header.js";
import { ownStatic } from "./statics.js";

interface Walk {
  scanner: Scanner;
  literals: Literals;
  objects: Record<string, ObjectModel>;
}

/** The default arguments of the built-in value types that are saved as their arguments. */
const VECTORS = new Map(
  Object.entries({
    Vec2: [0, 0],
    Vec3: [0, 0, 0],
    Vec4: [0, 0, 0, 0],
    Quat: [0, 0, 0, 1],
    Color: [1, 1, 1, 1],
  }),
);

/**
 * What the field that `node` declares is saved as in a new object of `owner`. It is `undefined` if
 * only running the game could tell.
 */
export function initialDataOf(
  { scanner, objects }: Omit<Walk, "literals">,
  { key, shape }: { key: string; shape: Shape },
  node: ts.Node,
  owner: ts.Node,
): unknown {
  const initializer = startingValueOf(node);
  const classes = [node, owner].flatMap((each) => ts.findAncestor(each, ts.isClassLike) ?? []);
  const changes = (part: ts.Node): boolean | undefined => {
    if (!isThisProperty(part) || part.name.text !== key) return ts.forEachChild(part, changes);
    const { parent } = part;
    const isAssigned = isAssignment(parent) && parent.left === part;
    return part !== node && (isAssigned || ts.isPropertyAccessExpression(parent));
  };
  const mayChange = (type: ts.ClassLikeDeclaration): boolean =>
    ownStatic(type, "create") !== undefined ||
    type.members.filter(ts.isConstructorDeclaration).some(changes);
  if (!initializer || classes.some(mayChange)) return undefined;
  const literals = new Literals(scanner.checker, (part) => constantOf(scanner, part));
  try {
    const data = dataOf(shape, initializer, { scanner, literals, objects });
    return emptinessOf(unwrap(initializer)) === "undefined" ? undefined : data;
  } catch (error) {
    if (error instanceof NotConstant) return undefined;
    throw error;
  }
}

function dataOf(shape: Shape, written: ts.Node, walk: Walk): unknown {
  const node = walk.literals.follow(written);
  return emptinessOf(node) === "null" ? null : byShape(DATA, shape, node, walk);
}

function unknown(node: ts.Node): never {
  throw new NotConstant(node);
}

function scalarOf(node: ts.Node, { scanner }: Walk): unknown {
  const value = constantOf(scanner, node);
  if (typeof value === "bigint") return { $bigint: String(value) };
  if (typeof value === "object" || value === undefined) unknown(node);
  if (Object.is(value, -0)) return { $number: "-0" };
  return typeof value === "number" && !Number.isFinite(value) ? { $number: String(value) } : value;
}

/** The arguments of `new name(…)`. */
function argumentsOf(node: ts.Node, name: string, { scanner }: Walk): readonly ts.Node[] {
  const isIt =
    ts.isNewExpression(node) && symbolOf(scanner.checker, node.expression)?.name === name;
  return isIt ? (node.arguments ?? []) : unknown(node);
}

/** The items of `[a, b]`, or with `name` those of `new name([a, b])`. */
function itemsOf(node: ts.Node, walk: Walk, name?: string): ts.Node[] {
  const [list] = name ? argumentsOf(node, name, walk) : [node];
  return list ? (walk.literals.itemsOf(walk.literals.follow(list)) ?? unknown(node)) : [];
}

function tupleOf(shapes: Shape[], node: ts.Node, walk: Walk): unknown[] {
  return itemsOf(node, walk).map((item, at) => dataOf(shapes[at] ?? unknown(node), item, walk));
}

function entryOf(name: string, data: unknown): [string, unknown] {
  return [name.replace(/^\$/, "$$$$"), data];
}

function objectOf(name: string, node: ts.Node, walk: Walk): Json {
  const entries = walk.literals.entriesOf(node).map(({ name: own, value }) => {
    const property = walk.objects[name]?.properties.find(({ key }) => key === own) ?? unknown(node);
    return entryOf(property.savedAs ?? own, dataOf(property.shape, value, walk));
  });
  return Object.fromEntries(entries);
}

const DATA: ShapeTable<unknown, [node: ts.Node, walk: Walk]> = {
  scalar: (_, node, walk) => scalarOf(node, walk),
  asset: (_, node, walk) => scalarOf(node, walk),
  choice({ savedBy, members }, node, walk) {
    const value = scalarOf(node, walk);
    const member = members.findLast((each) => each.value === value) ?? unknown(node);
    return member[savedBy];
  },
  optional: ({ of }, node, walk) =>
    emptinessOf(node) ? { $undefined: true } : dataOf(of, node, walk),
  list({ container, of }, node, walk) {
    const name = container === "array" ? undefined : container === "set" ? "Set" : container;
    return itemsOf(node, walk, name).map((item) => dataOf(of, item, walk));
  },
  tuple: ({ items }, node, walk) => tupleOf(items, node, walk),
  map({ container, key, of }, node, walk) {
    if (container === "map")
      return itemsOf(node, walk, "Map").map((pair) => tupleOf([key, of], pair, walk));
    const entries = walk.literals.entriesOf(node);
    return Object.fromEntries(
      entries.map(({ name, value }) => entryOf(name, dataOf(of, value, walk))),
    );
  },
  object: ({ name }, node, walk) => objectOf(name, node, walk),
  union({ tag, variants }, node, walk) {
    const written = walk.literals.entriesOf(node).findLast(({ name }) => name === tag);
    const value = scalarOf(written?.value ?? unknown(node), walk);
    const isIt = (name: string): boolean | undefined => {
      const shape = walk.objects[name]?.properties.find(({ key }) => key === tag)?.shape;
      return shape?.shape === "choice" && shape.members.some((each) => each.value === value);
    };
    return objectOf(variants.find(isIt) ?? unknown(node), node, walk);
  },
  struct(_, node, { scanner }) {
    if (!ts.isNewExpression(node) || node.arguments?.length) return unknown(node);
    const type = symbolOf(scanner.checker, node.expression)?.valueDeclaration;
    if (!type || !ts.isClassLike(type)) return unknown(node);
    const shipped = findShipped(scanner, type, (model) => model.classes)?.entry;
    return { $type: (shipped ?? headerOf(scanner, type) ?? unknown(node)).id };
  },
  reference: (_, node) => unknown(node),
  value({ type }, node, walk) {
    const name = type.replace(/^reflectory:/, "");
    if (name === type) unknown(node);
    const given = argumentsOf(node, name, walk);
    const part = (id: string, at: number, otherwise = VECTORS.get(id)): unknown =>
      given[at] ? dataOf({ shape: "value", type: `reflectory:${id}` }, given[at], walk) : otherwise;
    if (name === "Transform") {
      const scale = part("Vec3", 2, [1, 1, 1]);
      return { position: part("Vec3", 0), rotation: part("Quat", 1), scale };
    }
    const numbers = VECTORS.get(name) ?? unknown(node);
    return numbers.map((otherwise, at) => (given[at] ? scalarOf(given[at], walk) : otherwise));
  },
};
