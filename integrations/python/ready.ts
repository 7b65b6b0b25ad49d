import type { World } from "../../world/index.js";
import { Session } from "./session.js";

/**
 * Gives a world back once it no longer waits for Python: at once if it has needed none. A failure to
 * start goes to the game's `onProblem`, and the world then plays without its scripts.
 */
export async function pythonReady(world: World): Promise<World> {
  await Session.of(world)?.started;
  return world;
}
