import { component } from "reflectory";
import { entityOf, type Entity, type Lifecycle } from "reflectory/world";
import { placeOf } from "../floor.js";
import { fire } from "../rules/scripts.js";
import { Body } from "./body.js";
import type { Simulation } from "./simulation.js";

/** In m/s. A pushed body that gets faster than this has been bumped. */
const BUMP = 1;

let engine: typeof import("./simulation.js") | undefined;
let loading: Promise<void> | undefined;

/** Loads Rapier, which is large and which the tools that read these classes have no use for. */
export function loadPhysics(): Promise<void> {
  return (loading ??= import("./simulation.js").then(async (module) => {
    await module.start();
    engine = module;
  }));
}

/** Moves the scene's bodies, from the moment that Rapier has loaded. A scene needs one. */
@component
export class Physics implements Lifecycle {
  #simulation: Simulation | undefined;

  onAttach(): void {
    void loadPhysics();
  }

  onUpdate({ world }: Entity, elapsed: number): void {
    if (!engine) return;
    const bodies = world.all(Body);
    const resting = bodies.filter((body) => body.motion === "pushed" && !isFast(body));
    (this.#simulation ??= new engine.Simulation()).step(bodies, elapsed);
    for (const body of resting.filter(isFast)) fire(body.shape, "bump", entityOf(body)!);
  }

  onDetach(): void {
    this.#simulation?.free();
    this.#simulation = undefined;
  }

  /** Whether nothing stands between two entities at the height of the eyes. */
  isClear(from: Entity, to: Entity): boolean {
    const ends = [from.get(Body), to.get(Body)];
    return this.#simulation?.isClear(placeOf(from), placeOf(to), ends) ?? false;
  }
}

function isFast({ velocity }: Body): boolean {
  return Math.hypot(velocity.x, velocity.y) > BUMP;
}
