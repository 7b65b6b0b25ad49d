import { describe, expect, test } from "vitest";
import { loadKit } from "./support.js";

const k = await loadKit();

const BLOOM = [
  "Blur > Combine.glow",
  "Bright pass > Blur",
  "Combine > Gain",
  "Draw > Bright pass",
  "Draw > Combine.base",
  "Gain > Screen",
  "Scene.background > Draw",
];

describe("a pipeline without connections", () => {
  test.each([
    [[], ["Scene.color > Screen"]],
    [
      ["Gain", "Gain"],
      ["Gain 2 > Screen", "Gain > Gain 2", "Scene.color > Gain"],
    ],
    [
      ["Gain", "Draw"],
      ["Draw > Screen", "Gain > Draw", "Scene.background > Gain"],
    ],
  ])("is a chain: %j", (types, links) => {
    const board = k.chain(...types);
    expect([board.links(), board.faults()]).toEqual([links, []]);
  });

  test("stays one as its nodes are moved and removed", () => {
    const board = k.chain("Draw", "Blur", "Gain").move("Blur", 1, 2).move("Screen", 3, 4);
    board.remove("Blur");
    expect(board.links()).toEqual(["Draw > Gain", "Gain > Screen", "Scene.background > Draw"]);
    expect(board.text()).not.toMatch(/Connection|Blur/);
    expect(board.reopen().graph.nodes.get(k.SCREEN_NODE).position).toEqual([3, 4]);
  });

  test("keeps its connections when a node is added, which has none", () => {
    const board = k.chain("Draw", "Gain");
    const before = board.links();
    expect(board.add("Blur", "Halves").reopen().links()).toEqual(before);
    expect(board.faults()).toEqual([
      'Warning: The input "frame" of "Blur" is not connected',
      'Warning: "Blur" has no path to the screen, so it is left out',
      'Warning: "Halves" has no path to the screen, so it is left out',
    ]);
  });
});

describe("a graph", () => {
  test("is saved, and has the ports that its classes declare or inherit", () => {
    const board = k.bloom().add("HookedCombine").reopen();
    expect(board.links()).toEqual(BLOOM);
    expect(board.order()).toEqual(["Draw", "Bright pass", "Blur", "Combine", "Gain"]);
    const node = (name) => board.graph.nodes.get(board.key(name));
    expect(node("Blur").outputs).toMatchObject([{ kind: "color", format: "rgba8", scale: 0.5 }]);
    expect(node("Hooked combine").inputs.map(({ name }) => name)).toEqual(["base", "glow"]);
  });

  test("loses a removed node's connections and position, and nothing else", () => {
    const board = k.bloom();
    const key = board.key("Blur");
    expect(board.remove("Blur").links()).toEqual(BLOOM.slice(2));
    expect(board.text()).not.toContain(key);
  });

  test.each([
    [
      "Combine > Bright pass",
      '"Bright pass" would need its own output: Bright pass → Blur → Combine → Bright pass',
    ],
    ["Blur > Blur", '"Blur" would need its own output: Blur → Blur'],
    [
      "Scene.depth > Blur",
      'The input "frame" of "Blur" takes a colour, and "depth" of "Scene" is a depth',
    ],
    ["Blur.dark > Gain", '"Blur" has no output "dark"'],
    ["Blur > nothing", 'The pipeline has no node "nothing"'],
  ])("refuses %s", (link, message) => {
    const board = k.bloom();
    expect(() => board.connect(link)).toThrow(message);
    expect(board.links()).toEqual(BLOOM);
  });

  test("refuses a class that is no stage, and keeps its own two nodes", () => {
    expect(() => k.chain().add("reflectory:Light")).toThrow("is no @renderMethod or @postProcess");
    expect(() => k.chain().remove("Screen")).toThrow('Every pipeline has "Screen"');
  });

  test("follows a renamed port, and ignores a retired input", () => {
    const renamed = k.bloom().rewire("Combine.glow", { input: "light" });
    expect([renamed.links(), renamed.faults()]).toEqual([BLOOM, []]);
    expect(renamed.connect("Draw > Combine.glow").graph.wires).toHaveLength(BLOOM.length);
    const retired = k.bloom().rewire("Combine.glow", { input: "dirt" });
    expect(retired.connect("Blur > Combine.glow").faults()).toEqual([]);
  });

  test.each([
    ["cycle", ['"Bright pass" would need its own output: Bright pass → Blur → Bright pass']],
    ["unconnected input", ['The input "frame" of "Blur" is not connected']],
    [
      "colour to depth",
      ['The input "frame" of "Blur" takes a colour, and "depth" of "Scene" is a depth'],
    ],
    ["output that has gone", ['"Bright pass" has no output "bright"']],
    [
      "input that has gone",
      ['The input "glow" of "Combine" is not connected', '"Combine" has no input "shine"'],
    ],
    ["class that has gone", ['The class of "Old pass" has gone: no stage has the id "OldPass"']],
    ["no path to the screen", ['Nothing is connected to "Screen"']],
  ])("with a %s lists it, leaves the branch out and loses nothing", (kind, errors) => {
    const board = k.FAULTY[kind](k.bloom());
    expect(board.faults().filter((text) => !text.startsWith("Warning"))).toEqual(errors);
    expect(board.order()).toEqual(kind.endsWith("screen") ? ["Scene"] : ["Draw", "Gain"]);
    const [links, { objects }] = [board.links(), JSON.parse(board.text())];
    const saved = board.set("Gain", "gain", 1).set("Gain", "gain", 0.5).reopen();
    expect([saved.links(), JSON.parse(saved.text()).objects]).toEqual([links, objects]);
  });

  test("is mended by removing what has gone", () => {
    const board = k.FAULTY["class that has gone"](k.bloom());
    expect(board.remove("Old pass").connect("Draw > Blur").faults()).toEqual([]);
    expect(board.text()).not.toContain("OldPass");
    const other = k.FAULTY["input that has gone"](k.bloom()).disconnect("Combine.shine");
    expect(other.connect("Blur > Combine.glow").faults()).toEqual([]);
  });

  test("draws the scene in place of a render method that has gone, and keeps the rest", () => {
    const board = k.bloom().reopen((text) => text.replaceAll('"Draw"', '"Old"'));
    expect(board.order()).toEqual(["Scene", "Bright pass", "Blur", "Combine", "Gain"]);
  });
});

describe("a variant", () => {
  test("overrides one value, connection and position, and follows its base in the rest", () => {
    const base = k.bloom();
    const variant = base.variant().set("Combine", "strength", 3).move("Blur", 5, 6);
    variant.connect("Bright pass > Combine.glow");
    base.set("Gain", "gain", 2).move("Blur", 1, 1).move("Combine", 7, 8);
    base.add("Gain").connect("Draw > Gain 2", "Gain 2 > Combine.base", "Draw > Combine.glow");

    const saved = variant.reopen();
    expect(saved.order()).toEqual(["Draw", "Gain 2", "Bright pass", "Combine", "Gain"]);
    const at = (name) => saved.graph.nodes.get(saved.key(name)).position;
    expect([at("Blur"), at("Combine")]).toEqual([
      [5, 6],
      [7, 8],
    ]);
    const { stages } = saved.drafts.open().get("variant");
    expect([stages[1].gain, stages[4].strength]).toEqual([2, 3]);
  });

  test("adds and removes nodes without touching its base", () => {
    const base = k.bloom();
    const variant = base.variant().remove("Blur").add("Gain");
    variant.connect("Bright pass > Gain 2", "Gain 2 > Combine.glow");
    expect(variant.reopen().order()).toEqual(["Draw", "Bright pass", "Gain 2", "Combine", "Gain"]);
    expect([variant.faults(), base.links()]).toEqual([[], BLOOM]);
    variant.drafts.apply("variant", variant.id);
    expect([base.links(), base.faults()]).toEqual([variant.links(), []]);
  });

  test("of a chain follows the connections that its base comes to have", () => {
    const base = k.chain("Draw", "Gain");
    const variant = base.variant().add("Split").connect("Gain > Split", "Split.red > Screen");
    base.add("Blur").connect("Draw > Blur", "Blur > Gain");
    expect(variant.reopen().order()).toEqual(["Draw", "Blur", "Gain", "Split"]);
  });
});
