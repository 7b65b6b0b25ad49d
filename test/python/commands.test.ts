// The commands run in this process, where all their interpreters start from one snapshot.
import fs from "node:fs";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { readContent } from "../../cli/content/files.js";
import { describeScripts } from "../../cli/scripts/describe.js";
import { findScripts } from "../../cli/scripts/find.js";
import { scriptsOf, writeRecord } from "../../cli/scripts/record.js";
import { createProject } from "../support/project.js";
import { loadKit } from "../world/support.js";
import { createPythonProject, ENTRY, fixture, withScripts } from "./support.js";

const SCRIPT = "content/scripts/sentry.py";
const SENTRY = `from reflectory import Actor, param


class Sentry(Actor):
    hp: int = param(100)

    def play(self, entity, information):
        self.hp -= 1
`;

let kit;

beforeAll(async () => {
  const files = { "game.ts": fixture("game.ts"), "entry.ts": ENTRY };
  kit = await loadKit("", await createPythonProject({ sentry: SENTRY }, files));
  const drafts = kit.level(kit.entity("Gate", Object.assign(new kit.Sentry(), { hp: 7 })));
  kit.project.write({ "content/level.json": drafts.files()["level.json"] });
  expect(kit.project.cli("lock").status).toBe(0);
});
afterEach(() => vi.restoreAllMocks());

test("a build packs the script, and a game plays from the products alone", async () => {
  const { project } = kit;
  expect(project.cli("build")).toMatchObject({ status: 0, stderr: "" });
  kit.configurePython({ readScript: ({ location }) => project.read(`build/${location}`) });
  const [classes, game] = ["classes", "game"].map((name) =>
    fs.readFileSync(project.path(`build/${name}.bin`)),
  );
  const content = kit.openBuild(kit.registry, { classes, game });
  expect(content.asset("sentry").location).toMatch(/^resources\/[0-9a-f]{64}\.py$/);
  const world = await kit.pythonReady(kit.createGame(content).load());
  world.step();
  expect(world.all(kit.Sentry)[0].hp).toBe(6);
});

test("a renamed field fails check before it is recorded, and `was` cures it", async () => {
  const { project } = kit;
  const renamed = SENTRY.replaceAll("hp", "health");
  project.write({ [SCRIPT]: renamed });
  const failed = project.cli("check");
  expect(failed.status).toBe(1);
  expect(failed.stderr).toContain(
    "error[RF810]: The scripts have changed since python.ts was written",
  );
  expect(failed.stderr).toContain("error[RF801]: `Sentry.hp` is gone: 1 value in 1 file");
  expect(failed.stderr).toContain("--> content/scripts/sentry.py:5:5");
  expect(failed.stderr).toContain('add `was="hp"` to that field\'s `param(...)`');

  project.write({ [SCRIPT]: renamed.replace("100", `100, was="hp"`) });
  const content = { content: project.path("content"), lock: project.path("none") };
  await writeRecord(project.path("python.ts"), scriptsOf(content));
  // Other line ends are no change, so this starts no interpreter.
  project.write({ [SCRIPT]: project.read(SCRIPT).replaceAll("\n", "\r\n") });
  expect(project.cli("check").status).toBe(0);
  expect(project.cli("migrate").status).toBe(0);
  expect(project.read("content/level.json")).toContain(`"health": 7`);
});

test("a script that fails leaves its record as it was", async () => {
  const { project } = kit;
  const before = project.read("python.ts");
  project.write({ [SCRIPT]: `${SENTRY}\nprint("loading")\nSentry.nothing\n` });
  const told = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { run } = await import("../../cli/python.js");
  expect(await run({ cwd: project.root })).toBe(2);
  const output = told.mock.calls.join("");
  expect(output).toMatch(/^loading\nerror\[RF820]: .*sentry.py` cannot be loaded: AttributeError/);
  expect(output).toContain("sentry.py:11:1");
  expect(output).toContain(`File "scripts/sentry.py", line 11, in <module>`);
  expect(project.read("python.ts")).toBe(before);
});

test("check finds a reference to a class that the game lacks", async () => {
  const script = `from reflectory import *\nclass Thief(Actor):\n    loot: native("Purrse")\n`;
  const project = await createPythonProject({ thief: script });
  const { status, stderr } = project.cli("check");
  expect(status).toBe(1);
  expect(stderr).toMatch(/`Thief.loot` refers to "Purrse", which is no class's id\n.*thief.py:3:5/);
});

test.each([
  ["class A(Actor):\n  a: int = 1\n  b: dict = {}", 4, "A.b cannot be saved as dict"],
  ["class A(Actor):\n  a: int = 'x'", 3, "A.a takes a whole number, not 'x'"],
  ["class A(Actor):\n  a: int = param(1, mn=0)", 3, "There is no option 'mn'"],
  ["class A(Actor):\n  async def play(self): pass", 2, "A.play must be a plain method"],
  ["class A(Actor):\n  def get_parameters(self): return []", 2, "needs both"],
  ["class A(Actor):\n  constructor: int = 1", 2, "cannot have a member `constructor`"],
  ["class A(Actor): pass\nclass B(Actor, id='A'): pass", 3, "has the name or the id of `A`"],
])("%j is refused at its line", async (code, line, message) => {
  const text = `from reflectory import *\n${code}`;
  const script = { asset: "a", name: "a", location: "a.py", file: "a.py", text };
  await expect(describeScripts([script])).rejects.toMatchObject({
    diagnostic: { code: "RF820", message: expect.stringContaining(message), site: { line } },
  });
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
  const { diagnostics } = await project.generate();
  expect(diagnostics).toMatchObject([{ remedy: expect.stringContaining("`reflectory python`") }]);
});
