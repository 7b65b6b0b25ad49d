import fc from "fast-check";
import { ReflectError } from "reflectory";
import { readLimon, writeLimon } from "reflectory/limon";
import { expect, test } from "vitest";
import { EVERY_TYPE, EVERY_TYPE_READ, fileAt, SITES, withoutLines } from "./documents.js";

const settings = { seed: 1, numRuns: 150 };

const text = fc
  .string({ unit: fc.constantFrom(..."aZ0 \t\r\n<>&\"';,é🍋", "]]>", "$&"), maxLength: 15 })
  .filter((each) => each === "" || each.trim() !== "");
const long = fc
  .oneof(fc.bigInt(-9n, 9n), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n))
  .map((each) => (Number.isSafeInteger(Number(each)) ? Number(each) : each));
const decimal = (least, most) =>
  fc.oneof(
    fc.constantFrom(0, -0, 1.5, 0.1),
    fc.double({ min: least, max: most, noNaN: true }),
    fc.double({ min: -most, max: -least, noNaN: true }),
  );
const float = decimal(2 ** -126, 3.4e38);
const VALUES = {
  STRING: text,
  DOUBLE: decimal(2 ** -1022, Number.MAX_VALUE),
  LONG: long,
  LONG_ARRAY: fc.array(long, { maxLength: 15 }),
  FLOAT_ARRAY: fc.array(float, { maxLength: 15 }),
  BOOLEAN: fc.boolean(),
  VEC4: fc.tuple(float, float, float, float),
  MAT4: fc.constant(Array(16).fill(0)),
};
const parameter = fc.constantFrom(...Object.keys(VALUES)).chain((valueType) =>
  fc.record({
    requestType: fc.constantFrom(...EVERY_TYPE_READ.map((each) => each.requestType)),
    description: fc.oneof(fc.constantFrom("Offset", "Title", "Pose"), text.filter(Boolean)),
    valueType: fc.constant(valueType),
    isSet: valueType === "MAT4" ? fc.constant(false) : fc.boolean(),
    value: VALUES[valueType],
  }),
);
const list = fc
  .array(fc.oneof(parameter, fc.constantFrom(...EVERY_TYPE_READ)), { maxLength: 6 })
  .map((items) => items.map((item, index) => ({ ...item, index })));

/** The fixture at any site, with what people leave between tags. */
const document = fc
  .tuple(
    fc.constantFrom(...SITES),
    fc.nat(EVERY_TYPE.length),
    fc.array(fc.constantFrom("", "\n", "\r\n\t", "  ", "<!--🍋-->"), { minLength: 1 }),
    fc.boolean(),
  )
  .map(([site, count, gaps, short]) => {
    let next = 0;
    const plain = fileAt(site, ...EVERY_TYPE.slice(0, count));
    const source = (short ? plain.replace(/<(\w+)>\n?<\/\1>/g, "<$1 />") : plain).replace(
      /></g,
      () => `>${gaps[next++ % gaps.length]}<`,
    );
    return { source, count };
  });

test("layout changes nothing that is read, and nothing of it is lost", () => {
  const property = fc.property(document, ({ source, count }) => {
    const file = readLimon(source);
    expect(withoutLines(file.lists[0].parameters)).toEqual(EVERY_TYPE_READ.slice(0, count));
    expect(writeLimon(file)).toBe(source);
  });
  fc.assert(property, settings);
});

test("any list can replace any other, and the text around it stays", () => {
  const around = (source) =>
    source.replace(/<(\w*(?:Parameters|parameters|Options))\b[^]*(<\/\1>|(?<=\1) \/>)/, "");
  const property = fc.property(document, list, list, ({ source }, ...lists) => {
    let written = source;
    for (const parameters of lists) {
      const file = readLimon(written);
      file.lists[0].parameters = parameters;
      written = writeLimon(file);
      expect(withoutLines(readLimon(written).lists[0].parameters)).toEqual(parameters);
      expect(around(written)).toBe(around(source));
    }
  });
  fc.assert(property, settings);
});

test("a damaged file is refused with a line, or else written back whole", () => {
  const damage = fc.tuple(fc.nat(5000), fc.nat(12), fc.uint8Array({ maxLength: 2 }));
  const property = fc.property(document, damage, ({ source }, [place, length, insert]) => {
    const whole = Buffer.from(source);
    const at = place % whole.length;
    const bytes = Buffer.concat([whole.subarray(0, at), insert, whole.subarray(at + length)]);
    let file;
    try {
      file = readLimon(bytes, { keepRejected: true });
    } catch (error) {
      expect(error).toBeInstanceOf(ReflectError);
      expect(error.message).toMatch(/^line \d+: /);
      return;
    }
    expect(bytes.equals(writeLimon(file))).toBe(true);
  });
  fc.assert(property, { ...settings, numRuns: 500 });
});
