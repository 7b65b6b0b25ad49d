// The page's entry point. The game itself is in the components, so this only boots it and adds the
// parts that need a browser: the console, the stored settings and the saved game.
import type { Problem } from "reflectory";
import { createCvars, localStore, persistCvars } from "reflectory/cvars";
import { mountConsole } from "reflectory/editor";
import { configurePython, pythonReady } from "reflectory/python";
import { mountGame } from "reflectory/three";
import { createGame, openBuild } from "reflectory/world";
import { registry } from "../generated/index.js";
import { loadPhysics } from "./physics/physics.js";
import { notify } from "./rules/adventure.js";
import { SaveSlot, type Outcome } from "./saves.js";
import { Settings } from "./settings.js";

/** The folder of the files that `reflectory build` wrote. */
const PRODUCTS = "data/";

const stage = document.querySelector("main")!;
const status = document.querySelector("p")!;
const cvars = createCvars(registry);
persistCvars(cvars, localStore("last-beacon.cvars"));

let pause: ((paused: boolean) => void) | undefined;
const gameConsole = mountConsole(document.body, {
  cvars,
  theme: "dark",
  history: localStore("last-beacon.history"),
  onToggle: (isOpen) => pause?.(isOpen),
});

function report({ path, message }: Problem): void {
  const text = path ? `${path}: ${message}` : message;
  gameConsole.print(text, "error");
  console.error(text);
}

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(PRODUCTS + name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.arrayBuffer();
}

async function boot(): Promise<void> {
  const [classes, scenes] = await Promise.all([
    download("classes.bin"),
    download("game.bin"),
    loadPhysics(),
  ]);
  const content = openBuild(registry, { classes, game: scenes }, { onWarning: report });
  configurePython({
    readScript: async ({ location }) => new TextDecoder().decode(await download(location)),
  });
  const game = createGame(content, { onProblem: report });
  // `?scene=garden` opens the scene that has a Python actor.
  const scene = new URLSearchParams(location.search).get("scene") ?? undefined;
  await pythonReady(game.load(scene));

  const slot = new SaveSlot(game, () => localStorage, scene);
  const tell = ({ message, problem }: Outcome): void => {
    notify(game.world!, message);
    if (problem) report({ path: "The saved game", message: problem });
  };
  if (slot.isUsed) tell(slot.load());

  const host = mountGame(stage, game, { baseUrl: PRODUCTS, antialias: Settings.antialias });
  const sharpest = host.pixelRatio;
  const rescale = (): number => (host.pixelRatio = sharpest * Settings.renderScale);
  rescale();
  cvars.onChange(rescale);
  pause = (paused) => (host.paused = paused);

  const commands: Record<string, () => unknown> = {
    KeyK: () => tell(slot.save()),
    KeyL: () => tell(slot.load()),
    Delete: () => tell(slot.discard()),
    KeyN() {
      if (!confirm("Start a new game? The saved game stays until you save again.")) return;
      game.variables.clear();
      game.load(scene);
    },
  };
  addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey, altKey }) => {
    if (!(repeat || ctrlKey || metaKey || altKey)) commands[code]?.();
  });

  await host.ready();
  status.remove();
  // Exposed for the browser's developer tools and for outside scripts.
  Object.assign(window, { lastBeacon: { game, host } });
}

boot().catch((error: unknown) => {
  status.textContent = `The game cannot start. ${error instanceof Error ? error.message : String(error)}`;
  console.error(error);
});
