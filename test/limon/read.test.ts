import { readLimon, writeLimon } from "reflectory/limon";
import { describe, expect, test } from "vitest";
import {
  entry,
  EVERY_TYPE,
  EVERY_TYPE_READ,
  fileAt,
  heard,
  long,
  problems,
  SITES,
  withoutLines,
} from "./documents.js";

const read = (source, options?) =>
  heard((onWarning) => readLimon(source, { ...options, onWarning }));
const one = (type, value, isSet?) =>
  fileAt("options", entry(0, "FreeNumber", "p", type, value, isSet));
const utf16 = (text) => Buffer.from(text, "utf16le");

test("the fixture has all 13 request types and all 8 value types", () => {
  expect(new Set(EVERY_TYPE_READ.map((p) => p.requestType)).size).toBe(13);
  expect(new Set(EVERY_TYPE_READ.map((p) => p.valueType)).size).toBe(8);
});

test.each(SITES)("every type is read at %s, and written back as it was", (site) => {
  const text = fileAt(site, ...EVERY_TYPE);
  const [file, warnings] = read(text);
  expect(warnings).toEqual([]);
  expect(file.lists).toMatchObject([{ site, owner: site === "options" ? null : "Owner" }]);
  expect(withoutLines(file.lists[0].parameters)).toEqual(EVERY_TYPE_READ);
  expect(writeLimon(file)).toBe(text);
});

describe("lists", () => {
  test("come in document order, with their holder's id and their switch", () => {
    const [{ lists }, warnings] = read(`<World><Triggers><Trigger>
      <ExitTriggerCode><Name>Out</Name><parameters/><Enabled>True</Enabled></ExitTriggerCode>
      <EnterTriggerCode><Name>In</Name><parameters/></EnterTriggerCode><ID>4</ID>
      </Trigger></Triggers><Player><ExtensionName>Bare</ExtensionName></Player>
      <OnloadActions><OnloadAction><ActionName>Go</ActionName><Parameters/></OnloadAction></OnloadActions>
      <GUILayers><GUILayer><GUIElement><Type>GUIImage</Type>
      <onClickTrigger><Name>Never</Name><parameters/></onClickTrigger></GUIElement></GUILayer></GUILayers>
      <Objects><Object><Children><Child><Object><Actor><ID>6</ID><TypeName>Deep</TypeName><parameters/></Actor>
      </Object></Child></Children></Object></Objects></World>`);
    expect(lists.map(({ owner, id, enabled, line }) => [owner, id, enabled, line])).toEqual([
      ["Out", 4, true, 2],
      ["In", 4, false, 3],
      ["Go", undefined, true, 5],
      ["Deep", 6, undefined, 8],
    ]);
    expect(warnings).toEqual([]);
  });

  test.each([
    [fileAt("actor").replaceAll("parameters>", "Parameters>"), /line 1: .*letter case matters/],
    [
      fileAt("trigger.enter").replace(/<parameters>\n<.parameters>/, ""),
      /crashes on an action without/,
    ],
    [`<?xml version="1.0"?>\n${fileAt("actor")}`, /line 1: .*unless <World> comes first/],
    ["\n<!-- mine -->\n<Options/>", /line 2: .*unless <Options> comes first/],
    ["<Options>\n<screenWidth>9</screenWidth></Options>", /line 2: <screenWidth> is left out/],
    [fileAt("actor", long(1, "p", 1)), /line 2: .*index is 1, but the next is 0/],
    [
      "<World><Player><Attachment><Object><Actor><parameters/></Actor></Object></Attachment></Player></World>",
      /discards an actor/,
    ],
  ])("warn of what Limon would not load %#", (text, warning) => {
    expect(read(text)[1]).toEqual([expect.stringMatching(warning)]);
  });
});

describe("values", () => {
  test.each([
    ["Long", " 12.9abc", 12, /reads " 12.9abc" as 12/],
    ["Long", "-9007199254740993", -9007199254740993n],
    ["Double", " +1.5e-7 ", 1.5e-7],
    ["Double", "2,5", 2, /not a comma/],
    ["LongArray", "3, 7,  8", [7, 8]],
    ["LongArray", "1", []],
    ["LongArray", "4,7,8", [7, 8, 8], /repeats the last/],
    ["LongArray", "2,7,8", [7], /drops the rest/],
    ["Vec4", "<Z>3</Z><X>1</X><X>2</X>", [1, 0, 3, 0]],
    ["Vec4", "1,2,3", [0, 0, 0, 0], /has no <X>/],
    ["String", null, ""],
    ["String", " \n ", ""],
    ["String", " a ", " a "],
    ["String", "\n<![CDATA[<a&b>]]>\n", "<a&b>"],
    ["String", "<!-- c -->&#x1F34B;&quot;", '🍋"'],
    ["String", "a<!-- c -->b", "a", /only up to its first markup/],
    ["String", "é".repeat(32), "é".repeat(32), /64 bytes, and Limon loads only 62/],
  ])("%s %j is read as Limon reads it", (type, text, value, warning?) => {
    const [file, warnings] = read(one(type, text));
    expect(file.lists[0].parameters[0].value).toEqual(value);
    expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
  });

  test.each([
    ["Long", "7", 7],
    ["Long", "junk", 0],
    ["Boolean", null, false],
    ["LongArray", "", []],
    ["Vec4", "<X>4.000000</X><Y></Y><Z></Z><W></W>", [4, 0, 0, 0]],
  ])("an unset %s %j gives what it holds, without complaint", (type, text, value) => {
    const [file, warnings] = read(one(type, text, null));
    expect(file.lists[0].parameters[0]).toMatchObject({ isSet: false, value });
    expect(warnings).toEqual([]);
  });

  test("children come in any order, and the first of a repeated one wins", () => {
    const children = `<Index>0</Index><Note/><valueType>Long</valueType><Value>1</Value><Value>2</Value>
      <IsSet>True</IsSet><Description>p</Description><RequestType>Switch</RequestType>`;
    const { lists } = readLimon(fileAt("options", `<Parameter>${children}</Parameter>`));
    expect(lists[0].parameters[0]).toMatchObject({ requestType: "SWITCH", value: 1 });
  });
});

describe("a parameter that Limon would reject", () => {
  test.each([
    [entry(0, null, "p", "Long", 1), /has no <RequestType>/],
    [entry(0, "constructor", "p", "Long", 1), /one of Model, .*found "constructor"/],
    [
      entry(0, "Model", "p", "Long", 1).replaceAll("valueType", "ValueType"),
      /<ValueType> does not count/,
    ],
    [long(0, null, 1), /has no <Description>/],
    [long(0, "", 1), /<Description> is empty/],
    [long(null, "p", 1), /has no <Index>/],
    [long("x", "p", 1), /a number in <Index>/],
    [long(0, "p", 1, "true"), /exactly "True" in <IsSet>, but found "true"/],
    [long(0, "p", 1, " True"), /exactly "True"/],
    [long(0, "p", null), /has no <Value>/],
    [long(0, "p", ""), /a number in <Value>, but found nothing/],
    [long(0, "p", 2n ** 63n), /range of a 64-bit integer/],
    [entry(0, "FreeNumber", "p", "Double", "1e999"), /range of a 64-bit float/],
    [entry(0, "FreeNumber", "p", "LongArray", "17,1"), /count from 1 to 16/],
    [entry(0, "Switch", "p", "Boolean", "1"), /one of True, False/],
    [entry(0, "Coordinate", "p", "Vec4", "<X>1</X><Y/>"), /a number in <Y>/],
    [entry(0, "Coordinate", "p", "Vec4", "<X>1</X><Y/><Z/><W/>"), /Limon's writer saves w in <X>/],
    [entry(0, "Transform", "p", "Mat4", ""), /cannot load a set matrix/],
  ])("is named with its line %#", (text, message) => {
    const found = problems(() => readLimon(fileAt("options", long(0, "good", 1), text)));
    expect(found).toEqual([expect.stringMatching(message)]);
    expect(found[0]).toMatch(/^line 3: /);
  });

  test("is reported with all the others, or kept aside on request", () => {
    const text = fileAt("renderMethod", long(0, "a", "x"), long(1, "b", 1), long(2, "c", "y"));
    expect(problems(() => readLimon(text))).toHaveLength(2);
    const file = readLimon(text, { keepRejected: true });
    expect(file.lists[0].rejected.map(({ path }) => path)).toEqual(["line 2", "line 4"]);
    expect(writeLimon(file)).toBe(text);
  });
});

test.each([
  ["", /line 1: The file is empty/],
  ["<World>🍋🍋🍋\r\r<a></b></World>", /line 3: Malformed XML. Missing end tag for element a/],
  ["<World>\n<Name>a", /line 2: .*cut short/],
  ["<World>\n<<<<<<< HEAD\n</World>", /line 2: .*merge conflict/],
  ["<World>\nR & D</World>", /line 2: .*Write a plain & as &amp;/],
  [one("Mat4", "<0><X>1</X></0>", "False"), /line 2: .*<0> is no legal element name/],
  [
    '<!DOCTYPE World [<!ENTITY e SYSTEM "other.txt">]>\n<World>&e;</World>',
    /line 2: .*never expanded/,
  ],
  ['<!DOCTYPE World [<!ENTITY e "text">]>\n<World>&e;</World>', /line 2: .*never expanded/],
  ["\n<html/>", /line 2: Expected the root <World>, .* but found <html>/],
  ["<a>".repeat(100_000), /nested too deeply/],
  [Buffer.from("<World>\n\n<Name>é</Name></World>", "latin1"), /line 3: This line is not UTF-8/],
  [utf16("<World>\n</World>").subarray(0, -1), /line 2: .*UTF-16, and is damaged/],
  [Uint8Array.of(0xff, 0xfe, 0, 0, 0x3c, 0, 0, 0), /UTF-32/],
  [undefined, /Expected text or a Uint8Array/],
])("a file that cannot be read gets its cause %#", (source, message) => {
  expect(problems(() => readLimon(source))).toEqual([expect.stringMatching(message)]);
});

describe("stale references", () => {
  const warningsOf = (...args) =>
    read(fileAt("actor", entry(0, args[0], "p", ...args.slice(1))))[1];

  test.each([
    ["Model", 30, "model 30"],
    ["Model", 9, "model 9"],
    ["Animation", 1, "loaded animation 1"],
    ["GUIText", 2, "GUI text 2"],
    ["Light", 5, "light 5"],
    ["Sound", 4, "sound 4"],
    ["CameraRig", 7, "camera rig 7"],
  ])("%s %i is stale, unless it is unset", (request, id, words) => {
    expect(warningsOf(request, "Long", id)).toEqual([
      expect.stringMatching(`^line 2: Parameter "p" of "Owner": Stale .* has no ${words}$`),
    ]);
    expect(warningsOf(request, "Long", id, "False")).toEqual([]);
  });

  test("a trigger needs its volume and an event", () => {
    expect(warningsOf("Trigger", "LongArray", "3,6,1")[0]).toMatch(/no trigger 6/);
    expect(warningsOf("Trigger", "LongArray", "3,7,0")[0]).toMatch(/names no event/);
  });

  test("the player's attachment is no model, and a button is no text", () => {
    const text = fileAt(
      "guiButton",
      entry(0, "Model", "p", "Long", 40),
      entry(1, "GUIText", "q", "Long", 9),
    );
    const player = "<Player><Attachment><Object><ID>40</ID></Object></Attachment></Player>";
    expect(read(text.replace("<World>", `<World>${player}`))[1]).toHaveLength(2);
  });
});
