// Unions whose members are told apart in the game, though many of them look alike once they are saved.
import type { Property, Type } from "./description.js";
import type { Dice } from "./dice.js";
import { LEAVES, type LeafName } from "./leaves.js";

export const JSON_SOURCE =
  "export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };";

const NUMBERS: LeafName[] = ["number", "Int", "Float32"];
const TEXTS: LeafName[] = ["string", "Asset"];
/** No two of these have a value in common. A `TriggerRef` is a struct. */
const OTHERS = (Object.keys(LEAVES) as LeafName[]).filter(
  (name) => ![...NUMBERS, ...TEXTS, "TriggerRef"].includes(name),
);

const leaf = (name: LeafName): Type => ({ is: "leaf", name });

interface Parts {
  /** The types that hold no others, apart from the leaves. */
  flat: (() => Type)[];
  /** Any type, for a place that may be left empty. */
  item(): Type;
  properties(): Property[];
}

export function rollOneOf(dice: Dice, { flat, item, properties }: Parts): Type {
  const apart = (count: number) => dice.some(["number", "string", ...OTHERS] as LeafName[], count);
  const lists: (() => Type[])[] = [
    () => [{ is: "list", of: item() }],
    () => apart(2).map((name) => ({ is: "list", of: leaf(name) })),
    () =>
      [3, 4].map((length) => ({
        is: "tuple",
        items: Array(length).fill(leaf("number")),
        required: length,
      })),
  ];
  const withKey = (key: string, type: Type): Type => ({
    is: "object",
    properties: [{ key, type, optional: false, isDistinct: true }, ...properties()],
  });
  const objects: (() => Type[])[] = [
    () => [{ is: "record", of: item() }],
    () => ["gold", "gems", "$as"].map((key) => withKey(key, leaf("Int"))),
    () => apart(2).map((name) => withKey("worth", leaf(name))),
  ];
  const kinds: (() => Type[])[] = [
    () => [leaf(dice.pick(NUMBERS))],
    () => [leaf(dice.pick(TEXTS))],
    () => dice.some(OTHERS, 1 + dice.upTo(2)).map(leaf),
    () => [dice.pick(flat)()],
    () => dice.pick(lists)(),
    () => dice.pick(objects)(),
    () => [{ is: "set", of: item() }],
    () => [{ is: "map", key: leaf("string"), of: item() }],
  ];
  const members = dice.some(kinds, 2 + dice.upTo(2)).flatMap((make) => make());
  // A choice's 0 would take a number's -0, and an interface may have an object's keys.
  const isClashing = ({ is }: Type) =>
    is === "interface" ||
    (is === "enum" && members.some((each) => each.is === "leaf" && NUMBERS.includes(each.name)));
  return { is: "oneOf", members: members.filter((each) => !isClashing(each)) };
}
