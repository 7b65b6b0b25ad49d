// Tells a field's default as saved data, so that a migration step can be given it years later.
import { ts } from "@ts-morph/common";
import type { ObjectModel } from "../../model/model.js";
import {
  byShape,
  membersOfShape,
  tupleItem,
  type Shape,
  type ShapeTable,
} from "../../model/shape.js";
import { escapeKey } from "../../text.js";
import type { Scanner } from "../scanner.js";
import { startingValueOf } from "../syntax/javascript.js";
import { isAssignment, isThisProperty } from "../syntax/nodes.js";
import { fromInitializer, type Initial, type Made } from "./initializer.js";
import { ownStatic } from "./statics.js";

interface Walk {
  objects: Record<string, ObjectModel>;
  unknown(): never;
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
  { scanner, objects }: Pick<Walk, "objects"> & { scanner: Scanner },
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
  return fromInitializer(scanner, initializer, (value, unknown) =>
    value === undefined ? undefined : dataOf(shape, value, { objects, unknown }),
  );
}

function dataOf(shape: Shape, value: Initial, walk: Walk): unknown {
  return value === null ? null : byShape(DATA, shape, value, walk);
}

function scalarOf(value: Initial, walk: Walk): unknown {
  if (typeof value === "bigint") return { $bigint: String(value) };
  if (typeof value === "object" || value === undefined) walk.unknown();
  if (Object.is(value, -0)) return { $number: "-0" };
  return typeof value === "number" && !Number.isFinite(value) ? { $number: String(value) } : value;
}

/** The arguments of `new type(…)`. A vector's `ZERO` is made without any. */
function partsOf(value: Initial, type: string, walk: Walk): Initial[] {
  const made = Object(value) as Made;
  return made.type === type && (made.member ?? "ZERO") === "ZERO" ? made.parts : walk.unknown();
}

/** The items of `[a, b]`, or with `type` those of `new type([a, b])`. */
function itemsOf(value: Initial, walk: Walk, type?: string): Initial[] {
  const [list = []] = type ? partsOf(value, type, walk) : [value];
  return Array.isArray(list) ? list : walk.unknown();
}

function tupleOf(shapes: Shape[], value: Initial, walk: Walk, rest?: number): unknown[] {
  return itemsOf(value, walk).map((item, at, { length }) =>
    dataOf(tupleItem(shapes, rest, at, length) ?? walk.unknown(), item, walk),
  );
}

type Property = { savedAs?: string; shape: Shape } | undefined;

function objectOf(value: Initial, walk: Walk, find: (key: string) => Property): unknown {
  const entries = [...(value instanceof Map ? value : walk.unknown())].map(([key, each]) => {
    const { savedAs = key, shape } = find(key) ?? walk.unknown();
    return [escapeKey(savedAs), dataOf(shape, each, walk)];
  });
  return Object.fromEntries(entries);
}

function propertyOf(object: string, name: string, { objects }: Walk): Property {
  return objects[object]?.properties.find(({ key }) => key === name);
}

/** Whether a shape's data is of the same JavaScript type as its values. */
function isSavedAsItIs(shape: Shape): boolean {
  if (shape.shape === "scalar") return shape.type !== "date";
  if (shape.shape === "choice") return shape.savedBy === "value";
  if (shape.shape === "list") return shape.container === "array";
  return shape.shape === "map" ? shape.container === "record" : shape.shape !== "value";
}

/** Whether a value is of a shape's kind, by its outside and its keys alone. */
function mayHold(shape: Shape, value: Initial, walk: Walk): boolean {
  if (shape.shape === "object" && value instanceof Map) {
    const { properties = [] } = walk.objects[shape.name] ?? {};
    const hasAll = properties.every(
      ({ key, shape: part }) => value.has(key) || part.shape === "optional",
    );
    return hasAll && [...value.keys()].every((key) => propertyOf(shape.name, key, walk));
  }
  if (shape.shape === "choice") return shape.members.some((each) => each.value === value);
  if (shape.shape === "asset") return typeof value === "string";
  if (shape.shape === "scalar")
    return typeof value === shape.type.replace(/^(int|float32)$/, "number");
  if (typeof value !== "object") return false;
  const container = "container" in shape ? shape.container : shape.shape;
  if (Array.isArray(value)) return container === "array" || container === "tuple";
  const isObject = ["record", "object", "union", "indexed"].includes(container);
  return value instanceof Map ? isObject : !isObject && !["array", "tuple"].includes(container);
}

const DATA: ShapeTable<unknown, [value: Initial, walk: Walk]> = {
  scalar: (_, value, walk) => scalarOf(value, walk),
  asset: (_, value, walk) => scalarOf(value, walk),
  choice: ({ savedBy, members }, value, walk) =>
    (members.findLast((each) => each.value === value) ?? walk.unknown())[savedBy],
  flags({ of: { members } }, value, walk) {
    // Only a mask of single bits is told here. The runtime alone names the others.
    const isHeld = (bit: number): boolean =>
      bit !== 0 && (bit & (bit - 1)) === 0 && (bit & Number(value)) !== 0;
    const held = members.filter((each) => isHeld(each.value as number));
    const mask = held.reduce((all, each) => all | (each.value as number), 0);
    return mask === value ? held.map(({ name }) => name) : walk.unknown();
  },
  optional: ({ of }, value, walk) =>
    value === undefined ? { $undefined: true } : dataOf(of, value, walk),
  list({ container, of }, value, walk) {
    const type = container === "array" ? undefined : container === "set" ? "Set" : container;
    return itemsOf(value, walk, type).map((item) => dataOf(of, item, walk));
  },
  tuple: ({ items, rest }, value, walk) => tupleOf(items, value, walk, rest),
  map: ({ container, key, of }, value, walk) =>
    container === "map"
      ? itemsOf(value, walk, "Map").map((pair) => tupleOf([key, of], pair, walk))
      : objectOf(value, walk, () => ({ shape: of })),
  object: ({ name }, value, walk) => objectOf(value, walk, (key) => propertyOf(name, key, walk)),
  union({ tag, variants }, value, walk) {
    const written = value instanceof Map ? value.get(tag) : undefined;
    const name = variants.find((variant) => {
      const shape = propertyOf(variant, tag, walk)?.shape;
      return shape?.shape === "choice" && shape.members.some((each) => each.value === written);
    });
    return dataOf({ shape: "object", name: name ?? walk.unknown() }, value, walk);
  },
  oneOf(shape, value, walk) {
    const members = membersOfShape(shape);
    const [only, other] = members.filter((each) => mayHold(each, value, walk));
    // Only running the game could tell whether a later member's data needs a tag.
    const isUntagged = only === members[0] || members.every(isSavedAsItIs);
    return only && !other && isUntagged ? dataOf(only, value, walk) : walk.unknown();
  },
  recursion: (_, __, walk) => walk.unknown(),
  indexed: ({ name, of }, value, walk) =>
    objectOf(value, walk, (key) => propertyOf(name, key, walk) ?? { shape: of }),
  struct(_, value, walk) {
    const { form, type, parts } = Object(value) as Made;
    return form === "struct" && parts.length === 0 ? { $type: type } : walk.unknown();
  },
  reference: (_, __, walk) => walk.unknown(),
  untyped(shape, value, walk) {
    if (value === undefined) return { $undefined: true };
    if (Array.isArray(value)) return value.map((item) => dataOf(shape, item, walk));
    if (value instanceof Map) return objectOf(value, walk, () => ({ shape }));
    if (typeof value !== "object") return scalarOf(value, walk);
    return dataOf({ shape: "struct", types: [] }, value, walk);
  },
  value({ type }, value, walk) {
    const given = partsOf(value, type, walk);
    const part = (name: string, at: number, otherwise = VECTORS.get(name)): unknown =>
      given[at]
        ? dataOf({ shape: "value", type: `reflectory:${name}` }, given[at], walk)
        : otherwise;
    if (type === "reflectory:Transform") {
      const scale = part("Vec3", 2, [1, 1, 1]);
      return { position: part("Vec3", 0), rotation: part("Quat", 1), scale };
    }
    const numbers = VECTORS.get(/^reflectory:(.*)/.exec(type)?.[1] ?? "") ?? walk.unknown();
    return numbers.map((otherwise, at) => scalarOf(given[at] ?? otherwise, walk));
  },
};
