import fc from "fast-check";
import { expect, test } from "vitest";
import { cvarNameFault } from "../../generator/check/cvars.js";
import { nameFault } from "../../runtime/cvars/names.js";
import { start } from "./support.js";

const SETTINGS = { seed: 7, numRuns: 400 };
const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), SETTINGS);

const PIECES = [
  ..."r_fov R_FOV fov cl_name r_vsync com_maxFps mine set seta bind toggle reset 100 2,5 500 -0 true".split(
    " ",
  ),
  ...`   \t";~=#:“\uFEFF\0é\r`,
  ..."//|/*|*/|\ncl_name |\nr_fov |\nmine |\nset mine |\r\n".split("|"),
];
const soup = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 30, size: "max" });
const anyText = fc.oneof(soup, fc.string({ unit: "binary" }));
const oneLine = anyText.map((text) => text.replace(/[\r\n]/g, ""));

const write = fc.oneof(
  fc.tuple(fc.constantFrom("cl_name", "motto"), oneLine),
  fc.tuple(fc.constant("r_fov"), fc.double({ min: 60, max: 120, noNaN: true })),
  fc.tuple(fc.constant("skill"), fc.double({ noNaN: true, noDefaultInfinity: true })),
  fc.tuple(fc.constant("com_maxFps"), fc.maxSafeNat()),
  fc.tuple(fc.constantFrom("r_fullscreen", "gore"), fc.boolean()),
  fc.tuple(fc.constant("r_vsync"), fc.constantFrom("off", "on", "half rate")),
);

test("whatever was loaded, typed and set comes back from the saved bytes, which then never change", () => {
  holds(fc.tuple(soup, soup, fc.array(write)), ([file, typed, writes]) => {
    const [first, second] = [start(), start()];
    first.cvars.load(file);
    first.cvars.exec(typed);
    for (const [name, value] of writes) expect(first.cvars.set(name, value)).toEqual([]);
    const saved = first.cvars.save();
    // The mark keeps a file that starts with a NUL from passing for UTF-16.
    second.cvars.load(Buffer.from(`\uFEFF${saved}`));
    expect(second.values()).toEqual(first.values());
    expect(second.cvars.save()).toBe(saved);
  });
});

test("any bytes load, with warnings that name a line, and leave every value valid", () => {
  holds(fc.oneof(fc.uint8Array({ size: "medium" }), soup), (file) => {
    const { game, load } = start();
    for (const warning of load(file)) expect(warning).toMatch(/^line [1-9]\d*: /);
    expect(game.fov >= 60 && game.fov <= 120 && Number.isSafeInteger(game.maxFps)).toBe(true);
  });
});

test("no line stops the next, or takes a comment or a binding with it", () => {
  const noise = soup.filter((text) => !text.includes("*/"));
  holds(fc.tuple(noise, noise), ([before, after]) => {
    const { cvars, game } = start();
    const kept = '\n// mine\nbind ~ "a; b"\n';
    cvars.load(`${before}${kept}s_volume 0.25\n${after}`);
    expect(game.volume).toBe(0.25);
    expect(`\n${cvars.save()}`).toContain(kept);
  });
});

test("every way to write a line gives the same value", () => {
  const space = fc.constantFrom(" ", "\t", " \t ");
  const spelling = fc.tuple(
    fc.constantFrom("", " ", "wait;", "/* a */"),
    fc.mixedCase(fc.constantFrom("", "set ", "seta\t")),
    fc.mixedCase(fc.constant("com_maxfps")),
    space,
    fc.constantFrom("144", '"144"', "144.0", "+144", "1.44e2", '" 144 "'),
    fc.constantFrom("", ";", "// a; com_maxFps 1", " ; bind a b", "\t"),
    fc.constantFrom("", "\n", "\r\n"),
  );
  holds(fc.tuple(spelling, fc.constantFrom("utf8", "utf16le")), ([parts, encoding]) => {
    const { game, load } = start();
    expect([load(Buffer.from(parts.join(""), encoding)), game.maxFps]).toEqual([[], 144]);
  });
});

test("the generator and the runtime allow the same names", () => {
  const short = fc.string({
    unit: fc.constantFrom(..."a_1.- é\u0301/", "SET", "__proto__"),
    maxLength: 3,
  });
  holds(fc.oneof(short, anyText), (name) => {
    expect(Boolean(cvarNameFault(name))).toBe(Boolean(nameFault(name)));
  });
});
