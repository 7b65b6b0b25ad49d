// Random edits seldom hit a given pair of types, so here every type is changed to every other.
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compareLocks } from "../../../generator/lock/compare.js";
import type { ClassSpec, Schema, Type } from "../description.js";
import { LEAVES, type LeafName } from "../leaves.js";
import { graphs } from "../values.js";
import { loss } from "./oracle.js";
import { buildStage } from "./stage.js";

const leaf = (name: LeafName): Type => ({ is: "leaf", name });
const [int, number, string] = [leaf("Int"), leaf("number"), leaf("string")];

const TYPES: Type[] = [
  ...(Object.keys(LEAVES) as LeafName[]).map(leaf),
  { is: "enum", name: "Team" },
  { is: "reference", names: ["Target"] },
  ...[["Red"], ["Red", "Blue"], [1, 2], [1, 2.5], [true, "Red"]].map((members): Type => ({
    is: "literals",
    members,
  })),
  ...[int, number].flatMap((of): Type[] => [
    ...(["orNull", "orUndefined", "list", "set", "record"] as const).map((is) => ({ is, of })),
    { is: "map", key: string, of },
    { is: "map", key: of, of: string },
    { is: "tuple", items: [of], required: 1 },
    { is: "tuple", items: [of, of], required: 1 },
    { is: "tuple", items: [of, of], required: 2 },
    { is: "object", properties: [{ key: "x", type: of, optional: false }] },
    { is: "object", properties: [{ key: "x", type: of, optional: true }] },
  ]),
];

/** One struct for each type. The ids have one length, so that one can be written over another. */
const holders = TYPES.map((type, at): ClassSpec => ({
  name: `Holder${100 + at}`,
  kind: "struct",
  fields: [{ key: "value", type, form: "public", inline: false }],
}));

const schemaWith = (...classes: ClassSpec[]): Schema => ({
  // A member is known by its name, so it may become the literal of that name and back.
  enums: [{ name: "Team", members: ["Red", "Blue"].map((name) => ({ name, value: name })) }],
  interfaces: [],
  classes: [{ name: "Target", kind: "component", fields: [] }, ...classes],
});

/** A binary file as if another class had saved it. */
function relabel(bytes: Uint8Array, from: string, to: string): Uint8Array {
  const file = Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll(from, to), "latin1");
  file.writeUInt32LE(crc32(file.subarray(8)), 4);
  return file;
}

test("every change of type that passes loads each value unchanged", async () => {
  const { registry, classes, lockOf, ...api } = await buildStage([schemaWith(...holders)]);
  const lock = lockOf("");
  const lockAs = ({ name }: ClassSpec) => ({
    ...lock,
    classes: { Target: lock.classes.Target!, Holder: lock.classes[name]! },
  });
  const intent = { dropped: [], wrapped: [], added: [], merged: [] };
  const faults = new Set<string>();
  let widenings = 0;

  for (const old of holders) {
    const schema = schemaWith(old);
    const values = fc.sample(graphs(schema, classes), { seed: 1, numRuns: 25 });
    for (const today of holders.filter((other) => other !== old)) {
      const changes = compareLocks(lockAs(old), lockAs(today), String);
      if (changes.some(({ verdict }) => verdict === "breaking")) continue;
      widenings++;
      const options = { onWarning: ({ message }: { message: string }) => expect.fail(message) };
      try {
        for (const saved of values.map(({ roots }) => roots.at(-1) as { value: unknown })) {
          const text = api.toJson(registry, saved).replaceAll(old.name, today.name);
          const bytes = relabel(api.toBinary(registry, saved), old.name, today.name);
          for (const { value } of [
            api.fromJson<typeof saved>(registry, text, options),
            api.fromBinary<typeof saved>(registry, bytes, options),
          ])
            expect(loss(schema, intent, saved.value, value)).toBeUndefined();
        }
      } catch (error) {
        faults.add(`${changes.map(({ message }) => message).join(", ")}: ${error}`);
      }
    }
  }
  expect([...faults]).toEqual([]);
  expect(widenings).toBeGreaterThan(100);
});
