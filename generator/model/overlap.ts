// Whether two shapes have a value in common. That says if a union's members can be told apart, in the
// game or in saved data. An empty list, set, map or record counts only if the two would load it differently.
import type { PropertyModel } from "./model.js";
import {
  membersOfShape,
  tupleItem,
  type OneOfShape,
  type Shape,
  type TupleShape,
} from "./shape.js";

export interface Surroundings {
  objects: Record<string, { properties: Pick<PropertyModel, "key" | "shape">[] }>;
  /** Those that a `recursion` may stand for, where the shapes are parts of them. */
  unions?: OneOfShape[];
  /** If given, saved data is compared. It has each value type's stored form, as far as that is known. */
  stored?: Map<string, Shape>;
}

type List = Pick<TupleShape, "items" | "required" | "rest"> & { container: string };

/** An object type, a record, or both. */
type Keyed = Surroundings["objects"][string] & { others?: Shape };

/** What `typeof` says of a scalar's values, or `date`. */
export function primitiveOf(shape: Shape): string | undefined {
  if (shape.shape === "scalar") return shape.type.replace(/^(int|float32)$/, "number");
  return shape.shape === "asset" ? "string" : undefined;
}

function asList(shape: Shape): List | undefined {
  const anyNumber = { required: 0, rest: 0 };
  if (shape.shape === "tuple") return { ...shape, container: "array" };
  if (shape.shape === "list")
    return { ...anyNumber, items: [shape.of], container: shape.container };
  if (shape.shape !== "map" || shape.container !== "map") return undefined;
  const entry: Shape = { shape: "tuple", items: [shape.key, shape.of], required: 2 };
  return { ...anyNumber, items: [entry], container: "map" };
}

export class Overlap {
  /** The pairs that are being compared. A value that needs itself in order to fit both does not exist. */
  readonly #open = new Set<string>();

  constructor(private readonly around: Surroundings) {}

  /** `differ` says that the two load whatever they have in common as different things. */
  of(a: Shape, b: Shape, differ = false): boolean {
    const key = JSON.stringify([a, b]);
    if (this.#open.has(key)) return false;
    this.#open.add(key);
    const [left, right] = [this.#alternatives(a), this.#alternatives(b)];
    const result = left.some((one) => right.some((other) => this.#single(one, other, differ)));
    this.#open.delete(key);
    return result;
  }

  #alternatives(shape: Shape): Shape[] {
    if (shape.shape === "optional") return this.#alternatives(shape.of);
    if (shape.shape === "union") return shape.variants.map((name) => ({ shape: "object", name }));
    if (shape.shape === "recursion") {
      const named = this.around.unions?.filter(({ name }) => name === shape.name) ?? [];
      return named.flatMap((each) => this.#alternatives(each));
    }
    return shape.shape === "oneOf" ? membersOfShape(shape) : [shape];
  }

  #single(a: Shape, b: Shape, differ: boolean): boolean {
    const { stored } = this.around;
    if (a.shape === "union" || b.shape === "union") return this.of(a, b, differ);
    if (a.shape === "untyped" || b.shape === "untyped") return true;
    if (a.shape === "value") {
      if (b.shape === "value" && a.type === b.type) return true;
      return !!stored && this.of(stored.get(a.type) ?? { shape: "untyped" }, b, true);
    }
    if (b.shape === "value" || (b.shape === "choice" && a.shape !== "choice")) {
      return this.#single(b, a, differ);
    }
    if (a.shape === "choice") {
      return a.members.some(({ value }) =>
        b.shape === "choice"
          ? b.members.some((other) => other.value === value)
          : typeof value === primitiveOf(b),
      );
    }
    if (primitiveOf(a)) {
      const [one, other] = [a, b].map((each) => primitiveOf(each));
      return one === other || (!!stored && [one, other].sort().join() === "date,string");
    }
    const [list, otherList] = [asList(a), asList(b)];
    if (list && otherList) return this.#lists(list, otherList, differ);
    const [object, otherObject] = [this.#asKeyed(a), this.#asKeyed(b)];
    if (object && otherObject) return this.#objects(object, otherObject, differ);
    if (a.shape !== b.shape || !("types" in a) || !("types" in b)) return false;
    // Saved data does not say what class a reference leads to.
    return (!!stored && a.shape === "reference") || a.types.some((id) => b.types.includes(id));
  }

  #lists(a: List, b: List, differ: boolean): boolean {
    const isOther = a.container !== b.container;
    if (isOther && !this.around.stored) return false;
    const longest = ({ items, rest }: List): number =>
      rest === undefined ? items.length : Infinity;
    const most = Math.min(longest(a), longest(b), a.items.length + b.items.length);
    const least = Math.max(isOther || differ ? 0 : 1, a.required, b.required);
    for (let length = least; length <= most; length++) {
      const itemAt = ({ items, rest }: List, at: number): Shape =>
        tupleItem(items, rest, at, length)!;
      const places = Array.from({ length }, (_, at) => at);
      if (places.every((at) => this.of(itemAt(a, at), itemAt(b, at), differ))) return true;
    }
    return false;
  }

  #asKeyed(shape: Shape): Keyed | undefined {
    const { objects } = this.around;
    if (shape.shape === "object") return objects[shape.name];
    if (shape.shape === "indexed") return { ...objects[shape.name]!, others: shape.of };
    const isRecord = shape.shape === "map" && shape.container === "record";
    return isRecord ? { properties: [], others: shape.of } : undefined;
  }

  #objects(a: Keyed, b: Keyed, differ: boolean): boolean {
    const all = [...a.properties, ...b.properties];
    const isShared = ({ key }: { key: string }): boolean => {
      const [one, other] = [a, b].map(
        ({ properties, others }) => properties.find((each) => each.key === key)?.shape ?? others,
      );
      return one !== undefined && other !== undefined && this.of(one, other, differ);
    };
    const needed = all.filter(({ shape }) => shape.shape !== "optional" || !shape.undefined);
    if (differ || needed.length > 0 || (!a.others && !b.others)) return needed.every(isShared);
    return all.some(isShared) || (!!a.others && !!b.others && this.of(a.others, b.others));
  }
}
