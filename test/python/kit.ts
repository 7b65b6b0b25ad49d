import { beforeEach } from "vitest";
import { createProject } from "../support/project.js";
import { oncePerWorker } from "../support/shared.js";
import { createKit } from "../world/support.js";
import { createPythonProject, ENTRY, fixture } from "./support.js";

export const texts = Object.fromEntries(
  ["shared", "points", "values"].map((name) => [name, fixture(`${name}.py`)]),
);

// The loaded bundle is shared too, because Pyodide boots once for each copy of the runtime.
const recorded = await oncePerWorker("python", async () => {
  const files = { "game.ts": fixture("game.ts"), "entry.ts": ENTRY };
  const project = await createPythonProject(texts, files);
  return { files: project.files(), api: await project.load("entry.ts") };
});

export const kit = createKit(recorded.api);

/** A new project with the fixtures' scripts, their record and the bindings. */
export const createRecordedProject = () => createProject(recorded.files);

/** How often a script has been read. */
export let reads = 0;

export function useScripts(changed = {}): void {
  const readScript = ({ name }) => (reads++, changed[name] ?? texts[name]);
  kit.configurePython({ readScript });
}

export function make(name: string, fields = {}) {
  return Object.assign(new kit[name](), fields);
}

export function slot(name: string, fields = {}) {
  return new kit.ActionSlot(make(name, fields));
}

/** The scene "level", with a scene "plain" that has no Python, and a prefab that has. */
export function filesOf(entities, scene = {}) {
  const drafts = kit.edit();
  drafts.create("level", Object.assign(new kit.Scene(), { entities, ...scene }));
  drafts.create("plain", new kit.Scene());
  drafts.create("walker", new kit.Prefab(kit.entity("Spawned", make("Walker"))));
  const volume = make("TriggerVolume", { enter: [slot("Pay")] });
  drafts.create("plate", new kit.Prefab(kit.entity("Plate", volume)));
  return { ...drafts.files(), "assets.json": recorded.files["content/assets.json"] };
}

export async function play(entities, scene = {}) {
  const files = filesOf(entities, scene);
  const played = kit.play(files);
  await kit.pythonReady(played.world);
  return { ...played, files };
}

beforeEach(() => useScripts());
