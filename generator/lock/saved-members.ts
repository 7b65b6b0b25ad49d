// How saved data tells a union's members apart: it is of the first that it fits, unless it has a tag.
import { Overlap, type Surroundings } from "../model/overlap.js";
import type { ScalarShape, Shape, TYPED_ARRAYS } from "../model/shape.js";
import {
  alternativesOf,
  is,
  itemOf,
  membersOf,
  present,
  type LockedFields,
  type LockedType,
} from "./lock.js";
import { STORED_FORMS } from "./stored-forms.js";

type Objects = Record<string, LockedFields> | undefined;

/** The kind of value that a member holds, as the runtime's `defineOneOf` names it. */
export function kindOf(type: LockedType): string {
  if (typeof type === "string") return type.replace(/^(Int|Float32)$/, "number");
  if (is(type, "value")) return type.value;
  if (is(type, "typedArray")) return type.typedArray;
  if (membersOf(type)) return "choice";
  if (is(type, "list") || is(type, "tuple")) return "list";
  if (is(type, "set") || is(type, "map")) return is(type, "set") ? "Set" : "Map";
  if (is(type, "struct") || is(type, "reference"))
    return is(type, "struct") ? "struct" : "reference";
  return is(type, "asset") ? "string" : "object";
}

/** What data calls the member at `index`, where it has to name it. */
export function tagOf(members: LockedType[], index: number): string {
  const kind = kindOf(members[index]!);
  const count = members.slice(0, index + 1).filter((other) => kindOf(other) === kind).length;
  return count > 1 ? `${kind} ${count}` : kind;
}

/** Gives locked types as the shapes of their data, and gathers what those name. */
class SavedShapes implements Surroundings {
  readonly objects: Surroundings["objects"] = {};
  readonly stored = new Map<string, Shape>();

  /** `side` keeps the object types of two locks apart. */
  of(type: LockedType, objects: Objects, side: string): Shape {
    const of = (inner: LockedType): Shape => this.of(inner, objects, side);
    const object = (own: string): string => {
      const name = `${side} ${own}`;
      if (Object.hasOwn(this.objects, name)) return name;
      this.objects[name] = { properties: [] };
      this.objects[name].properties = Object.entries(objects![own]!).map(([key, field]) => ({
        key,
        shape: of(field.type),
      }));
      return name;
    };
    if (type === "untyped") return { shape: "untyped" };
    if (typeof type === "string") {
      return { shape: "scalar", type: type.toLowerCase() as ScalarShape["type"] };
    }
    if (is(type, "optional") || is(type, "nullable")) {
      const mayLack = is(type, "optional");
      return { shape: "optional", null: !mayLack, undefined: mayLack, of: of(present(type)) };
    }
    if (is(type, "asset")) return of("string");
    if (is(type, "list") || is(type, "set")) {
      return { shape: "list", container: is(type, "set") ? "set" : "array", of: of(itemOf(type)) };
    }
    if (is(type, "typedArray")) {
      const container = type.typedArray as keyof typeof TYPED_ARRAYS;
      return {
        shape: "list",
        container,
        of: of(container.startsWith("Big") ? "bigint" : "number"),
      };
    }
    if (is(type, "tuple")) {
      const { tuple, required = tuple.length, ...rest } = type;
      return { shape: "tuple", items: tuple.map(of), required, ...rest };
    }
    if (is(type, "map")) {
      return { shape: "map", container: "map", key: of(type.map[0]), of: of(type.map[1]) };
    }
    if (is(type, "record")) {
      return { shape: "map", container: "record", key: of("string"), of: of(type.record[1]) };
    }
    if (is(type, "indexed")) {
      const name = object(type.members);
      return { shape: "indexed", name, key: of("string"), of: of(type.indexed[1]) };
    }
    if (is(type, "object")) return { shape: "object", name: object(type.object) };
    if (is(type, "union"))
      return { shape: "union", tag: type.tag, variants: type.union.map(object) };
    if (is(type, "recursion")) return { shape: "recursion", name: type.recursion };
    if (is(type, "oneOf")) {
      const { oneOf, ...name } = type;
      return { shape: "oneOf", members: oneOf.map(of), ...name, declared: { name: "" } };
    }
    if (is(type, "struct")) return { shape: "struct", types: type.struct };
    if (is(type, "reference")) return { shape: "reference", types: type.reference };
    if (is(type, "value")) {
      const form = STORED_FORMS.get(type.value);
      const stored = type.stored ? of(type.stored) : form && this.of(form.type, form.objects, "");
      if (stored) this.stored.set(type.value, stored);
      return { shape: "value", type: type.value };
    }
    const saved = [...membersOf(type)!, ...Object.keys((is(type, "enum") && type.was) || {})];
    const members = saved.map((value) => ({ name: String(value), value }));
    return { shape: "choice", savedBy: "value", members };
  }
}

/** Whether some data of one type also fits another. Each comes with the object types that it names. */
export function looksAlike(...types: [[LockedType, Objects], [LockedType, Objects]]): boolean {
  const shapes = new SavedShapes();
  const [a, b] = types.map(([type, objects], side) => shapes.of(type, objects, String(side)));
  return new Overlap(shapes).of(a!, b!);
}

/** A union's members. One whose data may be taken for an earlier one's has the tag that it then gets. */
export function savedMembers(
  whole: LockedType,
  objects: Objects,
): { type: LockedType; tag: string | undefined }[] {
  return alternativesOf(whole).map((type, index, all) => {
    const isHidden = all
      .slice(0, index)
      .some((each) => looksAlike([each, objects], [type, objects]));
    return { type, tag: isHidden ? tagOf(all, index) : undefined };
  });
}
