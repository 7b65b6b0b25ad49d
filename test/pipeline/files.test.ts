// Graphs on their way to a game: checked, built, frozen, and handed to one that runs.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { readModel } from "../../generator/analyse.js";
import { compareLocks } from "../../generator/lock/compare.js";
import { lockOf } from "../../generator/lock/from-model.js";
import { createProject } from "../support/project.js";
import { inContent, loadKit } from "./support.js";

const k = await loadKit();

const classesOf = (stages) => stages.map((stage) => k.registry.of(stage).id);

/** The classes of the stages in the order that a frame reaches them. */
function frameOf(world) {
  const stages = [];
  world.render({}, (stage) => stages.push(stage));
  return stages;
}

describe("the commands", () => {
  const { project } = k;

  test("build ships the order and the values, without positions or what the screen does not show", () => {
    const board = k.bloom().add("Split").set("Combine", "strength", 3).move("Blur", 1234, 1);
    board.variant().connect("Bright pass > Combine.glow");
    project.write(inContent(board.drafts.files()));
    const { status, stdout, stderr } = project.cli("build", "--out", "built");
    expect([status, stdout + stderr]).toEqual([
      0,
      expect.stringContaining('"Split" has no path to the screen'),
    ]);

    const [classes, game] = ["classes", "game"].map((name) =>
      fs.readFileSync(project.path(`built/${name}.bin`)),
    );
    const {
      world,
      heard,
      game: { content },
    } = k.play(k.openBuild(k.registry, { classes, game }));
    const { stages, positions } = world.pipeline;
    expect(classesOf(stages)).toEqual(["Draw", "BrightPass", "Blur", "Combine", "Gain"]);
    expect([frameOf(world), stages[3].strength, positions, heard]).toEqual([stages, 3, [], []]);
    expect(classesOf(content.get("variant").stages)).toEqual([
      "Draw",
      "BrightPass",
      "Combine",
      "Gain",
    ]);
    expect(String(classes)).not.toContain(board.key("Split"));
  });

  test("build fails on each bad input, with the node's name, and changes no file", () => {
    const boards = Object.values(k.FAULTY).map((spoil) => spoil(k.bloom()));
    const files = boards.map((board, at) => [
      `bad${at}.json`,
      board.text().replace('"pipeline"', `"bad${at}"`),
    ]);
    project.write({ content: null, ...inContent(Object.fromEntries(files)) });
    const { status, stdout, stderr } = project.cli("build", "--out", "built");
    expect(status).not.toBe(0);
    for (const fault of boards.flatMap((board) => board.faults())) {
      if (!fault.startsWith("Warning")) expect(stdout + stderr).toContain(fault);
    }
    expect(project.snapshot("content")).toEqual(Object.fromEntries(files));
  });
});

test("a running game follows edits to nodes and connections, and keeps its own stages", () => {
  const board = k.chain("Draw", "Gain");
  const { game, world, heard } = k.play(board);
  const follower = new k.PipelineFollower(game.content);
  const [[draw, gain], own] = [world.pipeline.stages, new k.Gain()];
  world.pipeline.stages.push(own);
  const frame = () => (follower.follow(board.drafts.expander), frameOf(world));

  const start = board.drafts.expander;
  board.add("Blur", "Combine").set("Combine", "strength", 4);
  expect(frame()).toEqual([draw, gain, own]);
  board.connect("Draw > Blur", "Blur > Combine.glow", "Draw > Combine.base", "Combine > Gain");
  expect(classesOf(frame())).toEqual(["Draw", "Blur", "Combine", "Gain", "Gain"]);
  expect(frame()[2]).toBe(follower.find("pipeline", board.key("Combine")));
  expect([frame()[2].strength, heard]).toEqual([4, []]);
  board.remove("Blur");
  expect([frame().length, heard]).toEqual([
    3,
    [expect.stringContaining('"glow" of "Combine" is not')],
  ]);
  board.drafts.expander = start;
  expect(frame().map((stage) => [draw, gain, own].indexOf(stage))).toEqual([0, 1, 2]);
});

test.each([
  ["a chain", () => k.chain("Draw")],
  ["a graph", k.bloom],
])(
  "a game may add to %s a stage that only it builds, an unmarked one, and one twice",
  (_, make) => {
    const { world, heard } = k.play(make());
    const [before, gain] = [frameOf(world), new k.Gain()];
    const own = [new k.Fade({}), gain, { fragmentShader: "" }, gain];
    world.pipeline.stages.push(...own);
    expect([frameOf(world), heard]).toEqual([[...before, ...own], []]);
  },
);

// Users have files like these. If one stops loading, mend the product: never save the file again.
test("the frozen bindings, lock, content and build of the first graphs", async () => {
  const project = createProject();
  fs.cpSync(new URL("../frozen/pipeline-1", import.meta.url), project.root, { recursive: true });
  project.write({
    "entry.js": `export * from "reflectory/world"; export * from "./generated/index.js";`,
  });
  const { registry, openContent, openBuild, createGame } = await project.load("entry.js");
  const [classes, game] = ["classes", "game"].map((name) =>
    fs.readFileSync(project.path(`built/${name}.bin`)),
  );
  const options = { onWarning: expect.unreachable, onProblem: expect.unreachable };
  for (const content of [
    openContent(registry, project.snapshot("content"), options),
    openBuild(registry, { classes, game }, options),
  ]) {
    const world = createGame(content, options).load();
    const ids = () => frameOf(world).map((stage) => registry.of(stage).id);
    expect(ids()).toEqual(["Draw", "Blur", "Combine", "Outline"]);
    world.scene.pipeline = content.get("variant");
    expect([ids(), frameOf(world)[1].strength]).toEqual([["Draw", "Combine", "Outline"], 3]);
  }
  const { model } = await readModel({ cwd: project.root });
  const lock = JSON.parse(project.read("reflectory.lock.json"));
  expect(compareLocks(lock, lockOf(model), String)).toEqual([]);
});
