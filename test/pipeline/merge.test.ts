// Branches that edit one pipeline, merged by git with the merge driver.
import { describe, expect, test } from "vitest";
import { createRepository } from "../property/branches/repository.js";
import { inContent, loadKit } from "./support.js";

const k = await loadKit();

describe("git merges", () => {
  const repository = createRepository();
  async function merge(base, ours, theirs) {
    const tree = (change) => inContent(change(base.reopen()).drafts.files());
    repository.write(
      tree((same) => same),
      { main: [tree(ours)], side: [tree(theirs)] },
    );
    const { conflicts } = await repository.run("main", ["merge", "--no-edit", "side"]);
    return { conflicts, merged: conflicts.length === 0 && k.open(repository.content(), base.name) };
  }
  /** A chain as earlier releases saved it. */
  const chain = () =>
    k
      .chain("Draw", "Gain")
      .reopen((text) => text.replace(/,\s*"connections": \[\],\s*"positions": \[\]/, ""));

  test.each([
    ["a chain", chain],
    ["a variant of one", () => chain().variant()],
  ])("two branches that each wire another part of %s", async (_, base) => {
    const { conflicts, merged } = await merge(
      base(),
      (board) => board.add("Blur").connect("Draw > Blur", "Blur > Gain").move("Gain", 1, 2),
      (board) =>
        board.add("Split").connect("Gain > Split", "Split.red > Screen").set("Gain", "gain", 3),
    );
    expect(conflicts).toEqual([]);
    expect([merged.order(), merged.faults()]).toEqual([["Draw", "Blur", "Gain", "Split"], []]);
    const { key, position } = merged.graph.nodes.get(merged.key("Gain"));
    expect([position, merged.drafts.read(merged.name, key).gain]).toEqual([[1, 2], 3]);
  });

  test("edits to two inputs of one node, and moves of two nodes", async () => {
    const { merged } = await merge(
      k.bloom(),
      (board) => board.connect("Scene.color > Combine.base").move("Blur", 1, 1),
      (board) =>
        board.connect("Bright pass > Combine.glow").move("Combine", 2, 2).move("Screen", 3, 3),
    );
    expect(merged.order()).toEqual(["Scene", "Draw", "Bright pass", "Combine", "Gain"]);
    const moved = ["Blur", "Combine", "Screen"].map(
      (name) => merged.graph.nodes.get(merged.key(name)).position,
    );
    expect(moved).toEqual([
      [1, 1],
      [2, 2],
      [3, 3],
    ]);
  });

  test.each([
    ["a chain", chain],
    ["a graph", k.bloom],
    ["a graph whose node has a position", () => k.bloom().move("Gain", 9, 9)],
    ["a variant of a chain", () => chain().variant()],
    ["a variant of a graph", () => k.bloom().move("Gain", 9, 9).variant()],
  ])("a move of a node with a tuning of it, in %s", async (_, base) => {
    const { conflicts, merged } = await merge(
      base(),
      (board) => board.move("Gain", 1, 2),
      (board) => board.set("Gain", "gain", 3),
    );
    expect(conflicts).toEqual([]);
    const { key, position } = merged.graph.nodes.get(merged.key("Gain"));
    expect([position, merged.drafts.read(merged.name, key).gain]).toEqual([[1, 2], 3]);
  });

  test("two moves of one node as a conflict, and a removal of a node that the other side connected", async () => {
    const moves = [1, 2].map((x) => (board) => board.move("Gain", x, 0));
    expect((await merge(chain(), ...moves)).conflicts).toEqual([
      expect.stringContaining(".position"),
    ]);
    const { conflicts } = await merge(
      k.bloom(),
      (board) => board.remove("Blur"),
      (board) => board.connect("Blur > Gain"),
    );
    expect(conflicts).toEqual([expect.stringMatching(/^Blur#.*deleted/)]);
  });

  // Field by field, this would give the output of one side to the stage of the other.
  const twoSplits = () => k.chain("Split", "Gain").add("Split").connect("Split.red > Gain");
  test.each([
    ["a graph", twoSplits],
    ["a variant", () => twoSplits().variant().connect("Split 2.red > Gain")],
  ])("another stage and another output for one input of %s as a conflict", async (_, make) => {
    const base = make();
    const now = base.links().includes("Split.red > Gain") ? "Split" : "Split 2";
    const { conflicts } = await merge(
      base,
      (board) => board.connect(`${now}.green > Gain`),
      (board) => board.connect(`${now === "Split" ? "Split 2" : "Split"}.red > Gain`),
    );
    expect(conflicts).toEqual([expect.stringContaining(".in.frame")]);
  });

  test.each([
    ["a chain", () => k.chain("Draw", "Split", "Gain")],
    ["a graph", () => k.chain("Draw", "Split", "Gain").add("Blur")],
  ])("two sources for one input of %s as a conflict", async (_, base) => {
    const { conflicts } = await merge(
      base(),
      (board) => board.connect("Split.green > Gain"),
      (board) => board.connect("Draw > Gain"),
    );
    expect(conflicts).toEqual([expect.stringContaining(".in.frame")]);
  });
});
