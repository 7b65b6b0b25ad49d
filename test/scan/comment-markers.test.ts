import ts from "typescript";
import { expect, test } from "vitest";
import { fixtureProject } from "../golden/golden.js";
import { countingSession, edit, expectSameAsCold, TSCONFIG } from "../incremental/support.js";
import { createProject, tsconfig } from "../support/project.js";
import { classIn, faultsOf, fieldIn, fieldsOf, modelOf, scanProject } from "./support.js";

const ON = { commentMarkers: true };
const inJavaScript = (text: string) => ({
  "tsconfig.json": tsconfig({ allowJs: true, lib: ["es2015"] }),
  "game.js": text,
});
const turret = (body: string) =>
  inJavaScript(`/** @component */ export class Turret {\n${body}\n}`);

/** The source with each decorator in a doc comment of its own. */
function asComments(text: string) {
  const decorators: ts.Node[] = [];
  const visit = (node) =>
    void (ts.isDecorator(node) ? decorators.push(node) : node.forEachChild(visit));
  visit(ts.createSourceFile("a.ts", text, ts.ScriptTarget.Latest, true));
  return decorators.reduceRight(
    (rest, node) =>
      `${rest.slice(0, node.getStart())}/** ${node.getText()} */${rest.slice(node.end)}`,
    text,
  );
}

test.each(["types", "names"])("the %s fixture has the same model with comment markers", (name) => {
  const game = fixtureProject(name);
  const expected = modelOf(game);
  for (const [file, text] of Object.entries(game.snapshot("src"))) {
    game.write({ [`src/${file}`]: asComments(text) });
  }
  expect(scanProject(game).model.classes).toEqual([]);
  expect(modelOf(game, ON)).toEqual(expected);
});

test("options, prose and other tags may share a comment in any order, with any line end", () => {
  const { "game.js": text, ...rest } = turret(`
    /** Before. @persistent */ a = 1;
    /** @persistent After. */ b = 1;
    /**
     * @persistent({
     *   label: "Speed :) @button",
     *   max: 2 * Math.PI,
     * })
     * After (in full).
     */
    c = 1;
    /** Typed. @type {"y" | "x"} @persistent ({ unit: "m" }) */ d = "x";
    /** Unlike a @persistent field, or \`@persistent\`, it is mailed to a@persistent. */ e = 1;
    /**
     * \`\`\`
     * @persistent
     * \`\`\`
     */
    f = 1;`);
  for (const source of [text, `\uFEFF${text.replaceAll("\n", "\r\n").replaceAll("    ", "\t")}`]) {
    const { fields } = classIn(modelOf({ ...rest, "game.js": source }, ON), "Turret");
    expect(fields.map(({ key, doc, options }) => [key, doc, options])).toEqual([
      ["a", "Before.", {}],
      ["b", "After.", {}],
      ["c", "After (in full).", { label: "Speed :) @button", max: 2 * Math.PI }],
      ["d", "Typed.", { unit: "m" }],
    ]);
  }
});

test("a tag names a kind by its id, or any marker that is in scope", () => {
  const model = modelOf(
    {
      "kinds.ts": `import { defineKind, persistent } from "reflectory";
        export const eventKind = defineKind("event");
        export const share = persistent({ min: 0, max: 1 });`,
      "game.ts": `import { eventKind as happening, share } from "./kinds.js";
        const see = 1;
        /** @event */ export class Quake { /** @share */ force = 1; /** @event @see Flood */ shake() {} }
        /** @happening({ id: "flood" }) */ export class Flood {}`,
    },
    ON,
  );
  expect(model.classes.map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    "Quake event",
    "flood event",
  ]);
  expect(fieldIn(model, "Quake", "force").options).toEqual({ min: 0, max: 1 });
});

test("a constructor's fields are read as declared ones are", () => {
  const model = modelOf(
    turret(`
    sight;
    constructor(size = 2) {
      /** @persistent @type {Turret} */ this.target = null;
      /** @persistent @type {string} */ this.name;
      /** @persistent */ this.sight = size * 3;
      /** @persistent */ this.home = { x: 0, tags: ["a"] };
    }`),
    ON,
  );
  expect(fieldsOf(model, "Turret")).toEqual([
    "sight: number",
    "target: ref Turret or null",
    "name: string",
    "home: {x: number, tags: array<string>}",
  ]);
  expect(fieldIn(model, "Turret", "name").required).toBe(true);
  expect(fieldIn(model, "Turret", "sight").initializer).toBe("size * 3");
});

test.for([
  ["/** @persistent({ mni: 0 }) */ a = 1;", "RF205", "mni"],
  ["/** @persistent({ min: 'low' }) */ a = 1;", "RF208", "'low'"],
  ["/** @persistent({ min: Math.random() }) */ a = 1;", "RF207", "Math.random()"],
  ["/** @persistent({ min: LOW }) */ a = 1;", "RF207", "LOW"],
  ["/** @persistent({ min: 0 ) */ a = 1;", "RF105", "@persistent"],
  ["/** @persistent({ min: 0 } */ a = 1;", "RF105", "@persistent"],
  ["/** @persistent { was: 'b' } */ a = 1;", "RF105", "@persistent"],
  ["/** @persistent min=0 */ a = 1;", "RF105", "@persistent"],
  ["/** @persistant */ a = 1;", "RF201", "@persistant"],
  ["/** @Persistent */ a = 1;", "RF201", "@Persistent"],
  ["/* @persistent */ a = 1;", "RF209", "@persistent"],
  ["// @persistent\na = 1;", "RF209", "@persistent"],
  ["/** @persistent @persistent */ a = 1;", "RF204", "@persistent"],
  ["/** @persistent */ fire() {}", "RF203", "@persistent"],
  ["a = 1; /** @persistent */\nb = 1;", "RF203", "@persistent"],
  ["a = 1; /** @persistent */", "RF203", "@persistent"],
  ["init() { /** @persistent */ this.a = 1; }", "RF203", "@persistent"],
  ["constructor() { if (1) { /** @persistent */ this.a = 1; } }", "RF203", "@persistent"],
  ["/** @persistent */ #a = 1;", "RF401", "#a"],
  ["/** @persistent */ a = [];", "RF501", "a"],
  ["constructor() { /** @persistent */ this.a = null; }", "RF501", "a"],
  ["/** @persistent @type {Gone} */ a;", "RF502", "Gone"],
  ["/** @cvar */ static a = 1;", "RF415", "@cvar"],
])("%s is %s, at %s", ([body, code, marked]) => {
  const files = turret(body);
  const { diagnostics } = scanProject(createProject(files), ON);
  const found = diagnostics.map(({ code, site }) => {
    const line = files["game.js"].split("\n")[site.line - 1];
    return [code, line.slice(site.column - 1, site.endColumn - 1)];
  });
  expect(found).toEqual([[code, marked]]);
});

test.for([
  ["module.exports = { Bat };", "Bat"],
  ["module.exports = { size: 2, Flier: Bat };", "Flier"],
  ["exports.Bat = Bat;", "Bat"],
  ["module.exports = Bat;", "default"],
])("after %s, the class is imported as %s", ([exporting, name]) => {
  const model = modelOf(inJavaScript(`/** @component */ class Bat {}\n${exporting}`), ON);
  expect(classIn(model, "Bat").export).toEqual({ file: "game.js", name });
});

test("a remedy in JavaScript shows a JSDoc type", () => {
  const { text } = scanProject(createProject(turret("/** @persistent */ a = [];")), ON);
  expect(text).toContain("`/** @type {string[]} */`");
});

test("a class's tag may be on a function, as other tools have it, and on nothing else", () => {
  const source = `/** @component */ export function Menu() {}
    /** @component */ export const Bar = () => {};
    /** @component */ export const Door = class {};
    export const text = "/** @persistent */";`;
  expect(faultsOf(inJavaScript(source), ON)).toEqual([
    "RF203 `@component` is on neither a class nor a member of one",
  ]);
});

test("without the setting, tags mark nothing", () => {
  const { diagnostics } = scanProject(createProject(turret("/** @persistant */ a = 1;")));
  expect(diagnostics).toMatchObject([
    { code: "RF106", remedy: expect.stringContaining('"commentMarkers": true') },
  ]);
});

test("an incremental run sees what only a comment names", async () => {
  const game = createProject({
    "tsconfig.json": TSCONFIG,
    "reflectory.config.json": `{ "commentMarkers": true }`,
    "limits.ts": `export const MOST = 5;`,
    "kinds.ts": `import { defineKind } from "reflectory"; export const kind = defineKind("prop");`,
    "door.ts": `import { MOST } from "./limits.js";
      /** @prop */ export class Door { /** @persistent({ max: 3 }) */ locks = 1; }`,
    "lamp.ts": `/** @component */ export class Lamp { /** @persistent */ on = true; }`,
  });
  const session = countingSession(game);
  await session.generate();
  edit(game, "lamp.ts", "@persistent", "@persistent({ hidden: true })");
  expect(await expectSameAsCold(game, session.generate)).toMatchObject({
    status: "ok",
    scanning: 2,
  });
  edit(game, "door.ts", "max: 3", "max: MOST");
  await expectSameAsCold(game, session.generate);
  edit(game, "limits.ts", "5", "6");
  await expectSameAsCold(game, session.generate);
  expect(game.read("generated/Door.bindings.ts")).toContain("max: 6");
  edit(game, "kinds.ts", '"prop"', '"thing"');
  expect((await expectSameAsCold(game, session.generate)).diagnostics[0].code).toBe("RF303");
  await session.close();
});
