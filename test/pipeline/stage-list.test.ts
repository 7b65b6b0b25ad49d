// The inspector edits a pipeline's list of stages, and the connections and positions follow.
import { describe, expect, test } from "vitest";
import { loadKit } from "./support.js";

const kit = await loadKit();

/** Takes a stage out of the list, and puts one of the class `type` in its place if that is given. */
function replace(board, stage: string, type?: string) {
  const { drafts, name, id } = board;
  const at = [...board.graph.references.keys()].indexOf(board.key(stage));
  const stages = drafts.read(name).stages.toSpliced(at, 1, ...(type ? [{ $ref: "new" }] : []));
  drafts.edit((edit) =>
    kit.changeStages(edit, name, id, () => {
      if (type) edit.draft(name).rows.set("new", { $id: "new", $type: type });
      edit.store(name, id, "stages", stages);
    }),
  );
  return board;
}

const placed = (board) => [...board.graph.positions.keys()].sort();

describe.each([
  ["a pipeline", (board) => board],
  ["a variant", (board) => board.variant()],
])("in %s", (_, open) => {
  test("a removed stage leaves what deleting its node leaves", () => {
    const board = replace(open(kit.bloom()), "Blur");
    const deleted = open(kit.bloom()).remove("Blur");
    expect(board.links()).toEqual(deleted.links());
    expect(board.faults()).toEqual(deleted.faults());
    expect(placed(board)).toEqual([board.key("Bright pass"), board.key("Combine")].sort());
  });

  test("a stage of another class takes the connections and the position", () => {
    const board = open(kit.bloom().move("Blur", 7, 8));
    const links = board.links().map((link) => link.replace("Blur", "Bright pass 2"));
    replace(board, "Blur", "BrightPass");
    expect(board.links()).toEqual(links.sort());
    expect(board.faults()).toEqual([]);
    expect(board.graph.nodes.get("new").position).toEqual([7, 8]);
  });

  test("a port that the old class lacked is left open", () => {
    const board = replace(open(kit.bloom()), "Combine", "BrightPass");
    expect(board.links()).toContain("Bright pass 2 > Gain");
    expect(board.faults()).toContain(`The input "frame" of "Bright pass 2" is not connected`);
  });

  test("a chain stays a chain, and keeps no position of a stage that has gone", () => {
    const board = open(kit.chain("Draw", "Gain", "Blur").move("Gain", 1, 2).move("Blur", 3, 4));
    replace(replace(board, "Blur"), "Gain", "BrightPass");
    expect(board.order()).toEqual(["Draw", "Bright pass"]);
    expect(board.graph.wires).toEqual([]);
    expect(placed(board)).toEqual(["new"]);
  });
});
