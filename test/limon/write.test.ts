import fs from "node:fs";
import { readLimon, writeLimon } from "reflectory/limon";
import { describe, expect, test } from "vitest";
import {
  entry,
  EVERY_TYPE_READ,
  fileAt,
  long,
  problems,
  SITES,
  withoutLines,
} from "./documents.js";

const OPTIONS = fs.readFileSync(new URL("fixtures/options.xml", import.meta.url), "utf8");
const ADDED = {
  index: 3,
  requestType: "SWITCH",
  description: "fog",
  valueType: "BOOLEAN",
  isSet: true,
  value: true,
};
const ADDED_TEXT = `    <Parameter>
        <RequestType>Switch</RequestType>
        <Description>fog</Description>
        <Value>True</Value>
        <valueType>Boolean</valueType>
        <IsSet>True</IsSet>
        <Index>3</Index>
    </Parameter>
`;

function edited(source, change, options?) {
  const file = readLimon(source, options);
  change(file.lists[0].parameters, file);
  return writeLimon(file);
}
const writeOne = (valueType, value, more?) =>
  edited("<Options/>", (list) => list.push({ ...ADDED, valueType, value, ...more }));

test.each(SITES)("every type is written into an empty list at %s", (site) => {
  const text = edited(fileAt(site), (list) => list.push(...EVERY_TYPE_READ));
  expect(withoutLines(readLimon(text).lists[0].parameters)).toEqual(EVERY_TYPE_READ);
});

test.each([
  ["text", (text) => text],
  ["UTF-8", (text) => Buffer.from(text)],
  ["a BOM", (text) => Buffer.from(`\ufeff${text}`)],
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["tabs", (text) => text.replaceAll("    ", "\t")],
  ["no last line end", (text) => text.trimEnd()],
  ["one line", (text) => text.replace(/\n */g, "")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16 without a mark", (text) => Buffer.from(text, "utf16le").swap16()],
])("an edit changes its own bytes alone, in a file with %s", (_, save) => {
  const wanted = OPTIONS.replace(">0.5<", ">0.250000<")
    .replace("<Y>0</Y>", "<Y>2.000000</Y>")
    .replace("</Z>\n", "</Z>\n            <W>1.000000</W>\n")
    .replace("</Options>", `${ADDED_TEXT}</Options>`);
  const written = edited(save(OPTIONS), (list) => {
    list[0].value = 0.25;
    list[2].value = [3, 2, 0.1, 1];
    list.push(ADDED);
  });
  expect(typeof written).toBe(typeof save(OPTIONS));
  expect(Buffer.from(written)).toEqual(Buffer.from(save(wanted)));
});

describe("entries", () => {
  const [volume, greeting] = OPTIONS.match(/ {4}<Parameter>[^]*?<\/Parameter>\n/g);

  test("are removed with their lines", () => {
    expect(edited(OPTIONS, (list) => list.splice(1, 1))).toBe(OPTIONS.replace(greeting, ""));
  });

  test("move with their comments", () => {
    const text = edited(OPTIONS, (list) => list.unshift(...list.splice(1, 1)));
    expect(text).toBe(OPTIONS.replace(volume + greeting, greeting + volume));
  });

  test("are added at the front, and to a list that closes itself", () => {
    expect(edited(OPTIONS, (list) => list.unshift(ADDED))).toBe(
      OPTIONS.replace(volume, ADDED_TEXT + volume),
    );
    expect(writeOne("BOOLEAN", true)).toBe(`<Options>\n${ADDED_TEXT}</Options>`);
  });

  test("get the children that they lack, and a value that Limon can read once they are set", () => {
    const broken = entry(0, "Coordinate", "p", "Vec4", "<X>4</X><Y/><Z/><W/><!--c-->", null);
    const text = edited(fileAt("options", broken), (list) => (list[0].isSet = true));
    expect(readLimon(text).lists[0].parameters[0]).toMatchObject({
      isSet: true,
      value: [4, 0, 0, 0],
    });
    expect(text).toContain("<!--c-->");
  });
});

test.each([
  ["DOUBLE", 1.5, "1.500000"],
  ["DOUBLE", -0, "-0.000000"],
  ["DOUBLE", 1e-7, "1e-7"],
  ["DOUBLE", 0.0078125, "0.0078125"],
  ["LONG", -(2n ** 63n), "-9223372036854775808"],
  ["LONG_ARRAY", [], "1"],
  ["LONG_ARRAY", Array(15).fill(2), `16${",2".repeat(15)}`],
  ["FLOAT_ARRAY", [0.5], "2.000000,0.500000"],
  ["STRING", "", ""],
  ["STRING", `<"$&'>\r`, `&lt;"$&amp;'&gt;&#13;`],
  ["STRING", "é".repeat(31), "é".repeat(31)],
])("a %s is written without loss %#", (type, value, text) => {
  expect(writeOne(type, value)).toContain(`<Value>${text}</Value>`);
});

describe("what Limon cannot hold", () => {
  test.each([
    ["MAT4", Array(16).fill(1), /set matrix/],
    ["STRING", `${"é".repeat(31)}a`, /63 bytes, and Limon loads only 62/],
    ["STRING", "  ", /all white space/],
    ["STRING", "a\0", /U\+0000/],
    ["STRING", "\ud800", /U\+D800/],
    ["LONG_ARRAY", Array(16).fill(1), /16 items, and Limon holds only 15/],
    ["FLOAT_ARRAY", [1e39], /32-bit float/],
    ["LONG", 2n ** 63n, /64-bit integer/],
    ["LONG", 1.5, /a whole number/],
    ["DOUBLE", NaN, /a finite number/],
    ["DOUBLE", "1", /a number/],
    ["VEC4", [1, 2, 3], /four numbers/],
    ["MAP", 1, /one of STRING/],
  ])("is refused by name: %s %#", (type, value, message) => {
    const [problem] = problems(() => writeOne(type, value));
    expect(problem).toMatch(/^line 1: Parameter "fog": /);
    expect(problem).toMatch(message);
  });

  test("stays where the file has it already, until it is set", () => {
    const text = fileAt("options", entry(0, "FreeText", "p", "String", "a".repeat(63), "False"));
    expect(edited(text, (list) => (list[0].index = 1))).toBe(text.replace("<Index>0", "<Index>1"));
    expect(problems(() => edited(text, (list) => (list[0].isSet = true)))[0]).toMatch(
      /line 2: .*63 bytes/,
    );
  });

  test("includes an empty description, a gap, and a change beside a rejected entry", () => {
    expect(problems(() => writeOne("LONG", 1, { description: "" }))[0]).toMatch(
      /empty description/,
    );
    const pair = fileAt("actor", long(0, "a", 1), long(1, "b", 2));
    expect(problems(() => edited(pair, (list) => list.shift()))[0]).toMatch(/"b".*the next is 0/);
    const change = () =>
      edited(pair.replace(">2</V", ">x</V"), (list) => list[0].value++, { keepRejected: true });
    expect(problems(change)[0]).toMatch(/line 3: .*Mend this/);
    expect(problems(() => edited(pair, (_, file) => file.lists.pop()))[0]).toMatch(
      /list was removed/,
    );
  });
});
