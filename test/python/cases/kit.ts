import { beforeAll } from "vitest";
import { loadKit } from "../../world/support.js";
import { createPythonProject, ENTRY, fixture } from "../support.js";

export let kit;
export let texts: Record<string, string>;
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
  return { ...drafts.files(), "assets.json": kit.project.read("content/assets.json") };
}

export async function play(entities, scene = {}) {
  const files = filesOf(entities, scene);
  const played = kit.play(files);
  await kit.pythonReady(played.world);
  return { ...played, files };
}

beforeAll(async () => {
  texts = Object.fromEntries(["shared", "points", "values"].map((n) => [n, fixture(`${n}.py`)]));
  const files = { "game.ts": fixture("game.ts"), "entry.ts": ENTRY };
  kit = await loadKit("", await createPythonProject(texts, files));
  useScripts();
});
