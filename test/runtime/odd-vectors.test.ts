import { expect, test } from "vitest";
import { Schema } from "../../editor/inspector/store/schema.js";
import { createRegistry } from "../../runtime/codegen.js";
import { defineHandWrittenType, fromBinary, getParameters, toBinary } from "../../runtime/index.js";

const NUMBER = { description: "", requestType: "FREE_NUMBER", valueType: "DOUBLE", isSet: true };

/** A hand-written class with this vector, and its registry. */
function typeWith(...entries) {
  class Old {
    vector = entries.map((entry) => ({ ...NUMBER, ...entry }));
    getParameters = () => this.vector;
    setParameters = (vector) => void (this.vector = vector);
  }
  const binding = defineHandWrittenType(Old, { id: "Old" });
  return { Old, registry: createRegistry({ contract: 2, bindings: () => [binding] }) };
}

test("hints that are named like the generator's are kept, and change nothing that is saved", () => {
  const entries = [
    { key: "a", value: 1, place: 2, shape: "dial", types: null },
    { key: "b", value: 2, place: 1 },
  ];
  const [before, after] = [typeWith(...entries), typeWith(...entries, { key: "c", value: 3 })];
  const loaded = fromBinary(after.registry, toBinary(before.registry, new before.Old()));
  expect(getParameters(after.registry, loaded)).toMatchObject([...entries, { key: "c" }]);
});

test("the inspector shows a repeated option once, and owns no reference", () => {
  const { registry } = typeWith(
    {
      key: "mood",
      requestType: "MULTI_SELECT",
      valueType: "STRING",
      value: "x",
      options: ["x", "x", "y"],
    },
    { key: "home", requestType: "REFERENCE", valueType: "REFERENCE", value: null, inline: true },
  );
  expect(new Schema(registry, new Map()).rows("Old").map(({ node }) => node)).toMatchObject([
    { options: ["x", "y"] },
    { of: { shape: "reference" } },
  ]);
});

test("a program may give a problem a code of its own", () => {
  try {
    fromBinary(typeWith().registry, new Uint8Array());
  } catch (error) {
    expect(Object.assign(error.problems[0], { code: 404 }).code).toBe(404);
  }
  expect.assertions(1);
});
