import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { readContent } from "../../project/content/files.js";
import { describeScripts } from "../../integrations/python/recording/describe.js";
import { findScripts } from "../../integrations/python/recording/find.js";
import { scriptsOf, writeRecord } from "../../integrations/python/recording/record.js";
import { run } from "../evolution/commands/support.js";
import { createProject } from "../support/project.js";
import { withScripts } from "./support.js";
import { createRecordedProject, kit, make } from "./kit.js";

const SCRIPT = "content/scripts/points.py";

afterEach(() => {
  vi.restoreAllMocks();
});

/** A project whose level has a `Walker` of speed 7. */
function projectWithLevel() {
  const project = createRecordedProject();
  const drafts = kit.level(kit.entity("Gate", make("Walker", { speed: 7 })));
  project.write({ "content/level.json": drafts.files()["level.json"] });
  return project;
}

test("a build packs the script, and a game plays from the products alone", async () => {
  const project = projectWithLevel();
  expect(await run(project, "build")).toMatchObject({ status: 0, stderr: "" });
  kit.configurePython({ readScript: ({ location }) => project.read(`build/${location}`) });
  const [classes, game] = ["classes", "game"].map((name) =>
    fs.readFileSync(project.path(`build/${name}.bin`)),
  );
  const content = kit.openBuild(kit.registry, { classes, game });
  expect(content.asset("points").location).toMatch(/^resources\/[0-9a-f]{64}\.py$/);
  const world = await kit.pythonReady(kit.createGame(content).load());
  world.step(1000);
  expect(world.find("Gate").position.x).toBe(7);
});

test("a renamed field fails check before it is recorded, and `was` cures it", async () => {
  const project = projectWithLevel();
  expect((await run(project, "lock")).status).toBe(0);
  const renamed = project.read(SCRIPT).replaceAll("speed", "pace");
  project.write({ [SCRIPT]: `${renamed}class Thief(Actor):\n    loot: native("Purrse")\n` });
  const failed = await run(project, "check");
  expect(failed.status).toBe(1);
  expect(failed.stderr).toContain(
    "error[RF810]: The scripts have changed since python.ts was written",
  );
  expect(failed.stderr).toContain("error[RF801]: `Walker.speed` is gone: 1 value in 1 file");
  expect(failed.stderr).toContain("--> content/scripts/points.py:21:5");
  expect(failed.stderr).toContain('add `was="speed"` to that field\'s `param(...)`');
  expect(failed.stderr).toContain(`\`Thief.loot\` refers to "Purrse", which is no class's id`);

  project.write({ [SCRIPT]: renamed.replace("2.0", `2.0, was="speed"`) });
  const folders = { content: project.path("content"), lock: project.path("none") };
  await writeRecord(project.path("python.ts"), scriptsOf(folders));
  // Other line ends are no change, so this starts no interpreter.
  project.write({ [SCRIPT]: project.read(SCRIPT).replaceAll("\n", "\r\n") });
  expect((await run(project, "check")).status).toBe(0);
  const today = await project.load("entry.ts");
  const content = today.openContent(today.registry, { level: project.read("content/level.json") });
  const game = today.createGame(content);
  expect(game.load().all(today.Walker)[0].pace).toBe(7);
  game.unload();
  expect((await run(project, "migrate")).status).toBe(0);
  expect(project.read("content/level.json")).toContain(`"pace": 7`);
});

test("a script that fails leaves its record as it was", async () => {
  const project = createRecordedProject();
  const before = project.read("python.ts");
  project.write({ [SCRIPT]: `print("loading")\nprint.nothing\n` });
  const told = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const python = await import("../../cli/python.js");
  expect(await python.run({ cwd: project.root })).toBe(2);
  const output = told.mock.calls.join("");
  expect(output).toMatch(/^loading\nerror\[RF820]: .*points.py` cannot be loaded: AttributeError/);
  expect(output).toContain("points.py:2:1");
  expect(output).toContain(`File "scripts/points.py", line 2, in <module>`);
  expect(project.read("python.ts")).toBe(before);
});

test.each([
  ["class A(Actor):\n  a: int = 1\n  b: dict = {}", 4, "A.b cannot be saved as dict"],
  ["class A(Actor):\n  a: int = 'x'", 3, "A.a takes a whole number, not 'x'"],
  ["class A(Actor):\n  a: int = param(1, mn=0)", 3, "There is no option 'mn'"],
  ["class A(Actor):\n  async def play(self): pass", 2, "A.play must be a plain method"],
  ["class A(Actor):\n  def get_parameters(self): return []", 2, "needs both"],
  ["class A(Actor):\n  constructor: int = 1", 2, "cannot have a member `constructor`"],
  ["class A(Actor): pass\nclass B(Actor, id='A'): pass", 3, "has the name or the id of `A`"],
  ["class A(Actor): pass\nclass A(Actor): pass", 3, "A is already defined, on line 2"],
  ["class A(Actor, TriggerAction): pass", 2, "cannot be both Actor and TriggerAction"],
  ["class A(Actor, lable=''): pass", 2, "There is no option 'lable'"],
  ["\f\nclass A(Actor):\n  '\u2028'\n  a: dict", 5, "A.a cannot be saved"],
])("%j is refused at its line", async (code, line, message) => {
  const text = `from reflectory import *\n${code}`;
  const script = { asset: "a", name: "a", location: "a.py", file: "a.py", text };
  await expect(describeScripts([script])).rejects.toMatchObject({
    diagnostic: { code: "RF820", message: expect.stringContaining(message), site: { line } },
  });
});

test("a decorated hook is recorded, and a base may be abstract", async () => {
  const text = `import abc, reflectory
class _Base(reflectory.Actor, abc.ABC): pass
class A(_Base):
  @staticmethod
  def play(entity, information): pass`;
  const script = { asset: "a", name: "a", location: "a.py", file: "a.py", text };
  expect(await describeScripts([script])).toMatchObject([{ name: "A", methods: ["play"] }]);
});

test("what needs no interpreter to be refused", async () => {
  const project = createProject({
    ...withScripts({ gone: "" }),
    "python.ts": "mine",
    "game.ts": "",
  });
  await expect(writeRecord(project.path("python.ts"), [])).rejects.toThrow(
    "is not a file that Reflectory wrote",
  );
  project.write({ "content/scripts/gone.py": null, "python.ts": null });
  const folder = project.path("content");
  expect(() => findScripts(folder, readContent(folder, []))).toThrow(/gone.py` cannot be read/);
  fs.writeFileSync(project.path("content/scripts/gone.py"), "pass", "utf16le");
  expect(() => findScripts(folder, readContent(folder, []))).toThrow("looks like UTF-16");
  const { diagnostics } = await project.generate();
  expect(diagnostics).toMatchObject([{ remedy: expect.stringContaining("`reflectory python`") }]);
});
