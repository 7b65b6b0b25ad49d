// A player who wins the game with the keyboard alone, going by what the world says.
import type { Game } from "reflectory/world";

/** It also runs in the page, where it has no imports and the classes' names are minified. */
export function look(game: Game) {
  const world = game.world!;
  const partWith = (entity: string, field: string) =>
    world.find(entity)!.components.find((part) => field in part) as Record<string, never>;
  const watch = (name: string) => {
    const { position, rotation } = world.find(name)!;
    return { x: position.x, facesEast: rotation.y * rotation.w < 0 };
  };
  const items = partWith("Player", "items").items as Map<{ name: string }, number>;
  const { timesCaught, victory } = partWith("Adventure", "victory");
  return {
    time: world.time,
    x: world.player!.position.x,
    z: world.player!.position.z,
    items: Object.fromEntries([...items].map(([{ name }, count]) => [name, count])),
    flags: [...game.variables.keys()],
    lines: (partWith("Player", "lines").lines as string[]).length,
    guard: watch("Guard"),
    captain: watch("Captain"),
    timesCaught: timesCaught as number,
    won: victory !== null,
  };
}

export type View = ReturnType<typeof look>;

/** The world's time after which a wait has failed, in milliseconds. */
export const PATIENCE = 300_000;

export interface Driver {
  look(): Promise<View>;
  tap(key: string): Promise<void>;
  /** `until` is sent to the page as text, so all that it needs must be in `given`. */
  hold<Given>(
    keys: string[],
    until: (view: View, given: Given) => boolean,
    given: Given,
  ): Promise<void>;
}

/** How far the player slides after a key is let go. */
const SLIDE = 0.2;

/** Walks legs such as `{ x: 3 }` in turn, and gives up on being thrown out. */
export async function walk(
  driver: Driver,
  ...legs: ({ x: number } | { z: number })[]
): Promise<boolean> {
  for (const leg of legs) {
    const [axis, to] = Object.entries(leg)[0] as ["x" | "z", number];
    const { [axis]: from, timesCaught } = await driver.look();
    const sign = Math.sign(to - from);
    const key = { x: ["KeyA", "KeyD"], z: ["KeyW", "KeyS"] }[axis][sign > 0 ? 1 : 0]!;
    await driver.hold(
      [key],
      (view, goal) =>
        view.timesCaught > goal.timesCaught || (view[goal.axis] - goal.at) * goal.sign >= 0,
      { axis, sign, at: to - sign * SLIDE, timesCaught },
    );
    if ((await driver.look()).timesCaught > timesCaught) return false;
  }
  return true;
}

/** Greets whoever is in reach, brings up the first topic, hears the answer out and leaves. */
export async function talk(driver: Driver): Promise<void> {
  for (let turn = 0; turn < 2; turn++) {
    do await driver.tap("KeyE");
    while ((await driver.look()).lines > 0);
  }
  await driver.tap("Escape");
}

export async function meetTheKeeper(driver: Driver): Promise<void> {
  await walk(driver, { x: -4.5 }, { x: -0.4 }, { z: -1 });
  await talk(driver);
}

export async function openTheGate(driver: Driver): Promise<void> {
  await walk(driver, { z: 3.2 }, { x: 5 });
  await driver.hold(["KeyW"], (view) => view.flags.includes("plate down"), null);
  await walk(driver, { z: -0.2 }, { x: 7 }, { z: -0.8 }, { z: 0 }, { x: 3.4 }, { z: -4 });
  await driver.tap("KeyE");
  await walk(driver, { x: 0 }, { z: -11.3 });
}

/** Waits at the hall's entrance until both guards have their backs to the carpet. */
function awaitOpening(driver: Driver): Promise<void> {
  return driver.hold(
    [],
    ({ guard, captain }) =>
      (guard.facesEast ? guard.x > 0.5 : guard.x < -0.5) &&
      !captain.facesEast &&
      captain.x < 1.5 &&
      captain.x > 0,
    null,
  );
}

/** Whoever is thrown out keeps what they had picked up, and tries again. */
export async function crossTheHall(driver: Driver): Promise<void> {
  for (;;) {
    await awaitOpening(driver);
    const { flags } = await driver.look();
    const detour = flags.includes("key found") ? [] : [{ x: 6.4 }, { x: 0 }];
    if (!(await walk(driver, { z: -21.5 }, ...detour, { z: -22.3 }))) continue;
    await driver.tap("KeyE");
    if (await walk(driver, { z: -31.2 })) return;
  }
}

export async function lightTheBeacon(driver: Driver): Promise<void> {
  await walk(driver, { x: 3 }, { z: -34.6 }, { z: -31.6 }, { x: -1.8 });
  await talk(driver);
  await walk(driver, { x: 0 }, { z: -32.8 });
  await driver.tap("KeyE");
}
