// The model repeats a type in each class that uses it. This finds what they share, to write it once.
import type { HintsModel, Model, ObjectModel } from "../model/model.js";
import {
  mapShape,
  type ChoiceShape,
  type Declared,
  type OneOfShape,
  type Shape,
  type UnionShape,
} from "../model/shape.js";
import { memo } from "../scan/collections.js";
import { sharedName, sharedStem, type SharedKind } from "./shared-names.js";

export type Users = Pick<Model, "classes" | "valueTypes" | "cvars">;
type User = Model["classes" | "valueTypes"][number] | NonNullable<Model["cvars"]>[number];

/** One constant of a shared file. Its shapes name object types by their `key`s. */
export interface SharedType {
  declared: Declared;
  /** The file's name without its extension. */
  stem: string;
  name: string;
  /** Of the file and the constant together. */
  key: string;
  content:
    | { choice: ChoiceShape }
    | { union: UnionShape }
    | { oneOf: Shape[] }
    | { object: ObjectModel }
    | { hints: HintsModel["fields"] }
    | { tooltip: string };
  /** The stems of the object types and unions that it names. */
  imports: string[];
  /** The keys of the object types that it names. */
  objects: string[];
}

type Place = Omit<SharedType, "content">;

/** Spelling a name is slow, and each user of a type asks for the same one. */
const spellings = new Map<string, [stem: string, name: string]>();

export function placeOf(declared: Declared, kind: SharedKind): Place {
  const [stem, name] = memo(spellings, kind + JSON.stringify(declared), (): [string, string] => [
    sharedStem(declared, kind),
    sharedName(declared, kind),
  ]);
  return { declared, stem, name, key: `${stem} ${name}`, imports: [], objects: [] };
}

function findTypes(user: User): SharedType[] {
  const found: SharedType[] = [];
  const objects = "objects" in user ? user.objects : {};
  const places = new Map<string, Place>();
  const placeOfObject = (name: string): Place =>
    memo(places, name, () => placeOf(objects[name]!.declared!, "type"));

  /** The unions around the shape that is being visited, the innermost last. */
  const around: OneOfShape[] = [];

  /** Where it is used, a union has no members, so that it is the same by whichever way it is reached. */
  function nameOneOf({ declared }: OneOfShape, holder?: Place): Shape {
    holder?.imports.push(placeOf(declared, "type").stem);
    return { shape: "oneOf", members: [], declared };
  }

  function visit(shape: Shape, holder?: Place): Shape {
    if (shape.shape === "recursion") {
      return nameOneOf(
        around.findLast(({ name }) => name === shape.name)!,
        holder,
      );
    }
    if (shape.shape === "oneOf") {
      const place = placeOf(shape.declared, "type");
      around.push(shape);
      const oneOf = shape.members.map((member) => visit(member, place));
      around.pop();
      found.push({ ...place, content: { oneOf } });
      return nameOneOf(shape, holder);
    }
    const own = shape.shape === "union" ? placeOf(shape.declared!, "type") : undefined;
    const keyOf = (name: string): string => {
      const { stem, key } = placeOfObject(name);
      (own ?? holder)?.imports.push(stem);
      (own ?? holder)?.objects.push(key);
      return key;
    };
    const mapped = mapShape(shape, (part) => visit(part, holder), keyOf);
    if ((mapped.shape !== "choice" && mapped.shape !== "union") || !mapped.declared) return mapped;
    // The alias by which a type was reached is no part of it.
    const { name: _, ...bare } = mapped;
    if (bare.shape === "choice") {
      found.push({ ...placeOf(mapped.declared, "choice"), content: { choice: bare } });
    } else {
      found.push({ ...own!, content: { union: bare } });
      holder?.imports.push(own!.stem);
    }
    return bare;
  }

  if ("fields" in user) {
    if (user.construct === "abstract") return [];
    for (const { shape } of user.fields) visit(shape);
    for (const layer of user.layers?.slice(0, -1) ?? []) {
      if ("id" in layer) continue;
      found.push({ ...placeOf(layer.declared, "hints"), content: { hints: layer.fields } });
    }
  } else visit("stored" in user ? user.stored : user.shape);
  // The map grows as the properties name further object types.
  for (const [name, place] of places) {
    const properties = objects[name]!.properties.map((property) => ({
      ...property,
      shape: visit(property.shape, place),
    }));
    found.push({ ...place, content: { object: { properties, declared: place.declared } } });
  }
  return found;
}

/** A class that was not scanned again has the very same model as before. */
const known = new WeakMap<User, [type: SharedType, text: string][]>();

function typesOf(user: User): [type: SharedType, text: string][] {
  if (!known.has(user)) {
    known.set(
      user,
      findTypes(user).map((type) => [type, JSON.stringify(type.content)]),
    );
  }
  return known.get(user)!;
}

/**
 * Each shared type once, and the users that name them. Types that differ though they have one name,
 * as `Box<Item>` has for two `Item`s, are numbered in a copy of their user.
 */
export function findSharedTypes(users: Users): { users: Users; types: SharedType[] } {
  const types = new Map<string, SharedType>();
  const texts = new Map<string, string[]>();
  let isRenamed = false;

  function enter<Each extends User>(user: Each): Each {
    const numbers = new Map<Declared, number>();
    for (const [type, text] of typesOf(user)) {
      memo(types, type.key, () => type);
      const others = memo(texts, type.key, () => []);
      const number = others.indexOf(text) + 1 || others.push(text);
      if (number > 1) numbers.set(type.declared, number);
    }
    if (numbers.size === 0) return user;
    isRenamed = true;
    const copy = structuredClone({ user, numbers });
    for (const [declared, number] of copy.numbers)
      declared.part = `${declared.part ?? ""}${number}`;
    return copy.user;
  }

  const entered: Users = {
    classes: users.classes.map(enter),
    valueTypes: users.valueTypes.map(enter),
    ...(users.cvars && { cvars: users.cvars.map(enter) }),
  };
  // A type that holds a renamed one now differs from its namesakes too.
  return isRenamed ? findSharedTypes(entered) : { users, types: [...types.values()] };
}
