import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { createGame, openContent } from "reflectory/world";
import { registry } from "../../generated/index.js";
import { loadPhysics } from "../../sample-game/physics/physics.js";
import { look, PATIENCE, type Driver } from "./route.js";

const CONTENT = fileURLToPath(new URL("../../sample-game/content", import.meta.url));

export const FILES = Object.fromEntries(
  fs
    .readdirSync(CONTENT, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".json"))
    .map((file) => [file, fs.readFileSync(path.join(CONTENT, file), "utf8")]),
);

/** The sample game as it is authored, without a host. `problems` gets all that it reports. */
export async function startGame() {
  await loadPhysics();
  const problems: string[] = [];
  const hear = ({ path, message }) => void problems.push(`${path}: ${message}`);
  const game = createGame(openContent(registry, FILES, { onWarning: hear }), { onProblem: hear });
  game.load();

  const step = (held: string[] = [], pressed: string[] = []) =>
    game.world!.step(16, { held: new Set(held), pressed: new Set(pressed) });
  const driver: Driver = {
    look: async () => look(game),
    tap: async (key) => step([key], [key]),
    async hold(keys, until, given) {
      do step(keys);
      while (!until(look(game), given) && game.world!.time < PATIENCE);
      if (game.world!.time >= PATIENCE) throw new Error(`Stuck: ${JSON.stringify(look(game))}`);
    },
  };
  /** Lets some of the world's time go by. */
  const pass = (milliseconds: number, keys: string[] = []) => {
    for (let time = 0; time < milliseconds; time += 16) step(keys);
  };
  return { game, driver, pass, problems };
}
