import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { createProject, REPOSITORY } from "../support/project.js";
import { withScripts } from "./support.js";

const built = (file) => JSON.stringify(pathToFileURL(path.join(REPOSITORY, "dist", file)).href);
const manifest = (location) =>
  JSON.stringify({
    reflectory: 1,
    profile: "authoring",
    types: { "reflectory:AssetManifest": { version: 1 } },
    root: { $ref: "a" },
    objects: [
      { $id: "a", $type: "reflectory:AssetManifest", assets: { b: { type: "script", location } } },
    ],
  });

// Each state has a fault of its own that is found without an interpreter, which keeps this quick.
test("the editor follows the manifest and its scripts, and the watch ends with it", async () => {
  const project = createProject({
    "content/assets.json": manifest("scripts/door.py"),
    "watch.js": `import { loadProject } from ${built("generator/internal.js")};
      import { keepRecorded } from ${built("integrations/python/recording/index.js")};
      await keepRecorded(loadProject({}).project, "python.ts", (stop) => console.log(stop.message));
      process.stdin.resume();`,
  });
  const child = spawn(process.execPath, ["watch.js"], { cwd: project.root });
  onTestFinished(() => void child.kill("SIGKILL"));
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  const says = (text) => vi.waitFor(() => expect(printed).toContain(text), { timeout: 60_000 });

  await says("door.py` cannot be read");
  project.write({ "content/scripts/door.py": Buffer.from("pass", "utf16le") });
  await says("looks like UTF-16");
  project.write({ "content/scripts/door.py": Buffer.from("# é", "latin1") });
  await says("is not UTF-8");
  project.write({ "content/assets.json": manifest("scripts/my door.py") });
  await says("has a dot or a space");
  child.stdin.end();
  expect(await once(child, "close")).toEqual([0, null]);
});

test("the editor's watcher runs `reflectory python` for a record that is missing", () => {
  const project = createProject({
    ...withScripts({}),
    "watch.js": `import { loadProject } from ${built("generator/internal.js")};
      import { keepRecorded } from ${built("integrations/python/recording/index.js")};
      const { project } = loadProject({});
      await keepRecorded(project, project.python, console.error);`,
  });
  expect(project.node("watch.js").stderr).toContain("python.ts written, with 0 extensions");
  expect(project.read("python.ts")).toMatch(/^\/\/ Written by `reflectory python`/);
});
