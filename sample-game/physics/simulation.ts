import RAPIER, { type ColliderDesc, type RigidBody } from "@dimforge/rapier3d-compat";
import { Vec2 } from "reflectory";
import { entityOf } from "reflectory/world";
import type { CollisionCircle, CollisionPolygon } from "../definitions/displayable.js";
import { between, moveTo } from "../floor.js";
import type { Body } from "./body.js";

/** In milliseconds. In a longer step, a runner could pass through a wall. */
const LONGEST_STEP = 20;
const EYE_HEIGHT = 1;

export function start(): Promise<void> {
  return RAPIER.init();
}

/** Rapier's copy of the bodies. It holds no state that they lack, so a save needs nothing of it. */
export class Simulation {
  readonly #space = new RAPIER.World({ x: 0, y: 0, z: 0 });
  readonly #twins = new Map<Body, { twin: RigidBody; motion: Body["motion"] }>();

  step(bodies: readonly Body[], elapsed: number): void {
    this.#mirror(bodies);
    const steps = Math.ceil(elapsed / LONGEST_STEP);
    for (let step = 0; step < steps; step++) {
      this.#space.timestep = elapsed / steps / 1000;
      this.#space.step();
    }
    for (const [body, { twin, motion }] of this.#twins) {
      if (motion === "fixed") continue;
      const [place, velocity] = [twin.translation(), twin.linvel()];
      moveTo(entityOf(body)!, new Vec2(place.x, place.z));
      body.velocity = new Vec2(velocity.x, velocity.z);
    }
  }

  isClear(from: Vec2, to: Vec2, ignored: readonly (Body | undefined)[]): boolean {
    const { x, y: z } = between(from, to);
    const ray = new RAPIER.Ray({ x: from.x, y: EYE_HEIGHT, z: from.y }, { x, y: 0, z });
    const skipped = ignored.map((body) => body && this.#twins.get(body)?.twin.handle);
    let clear = true;
    this.#space.intersectionsWithRay(ray, 1, true, ({ collider }) => {
      clear &&= skipped.includes(collider.parent()?.handle);
      return clear;
    });
    return clear;
  }

  free(): void {
    this.#space.free();
  }

  #mirror(bodies: readonly Body[]): void {
    for (const [body, { twin, motion }] of this.#twins) {
      if (body.motion === motion && bodies.includes(body)) continue;
      this.#space.removeRigidBody(twin);
      this.#twins.delete(body);
    }
    for (const body of bodies) {
      const twin = this.#twins.get(body)?.twin ?? this.#create(body);
      const { position, rotation } = entityOf(body)!.worldTransform();
      // This also keeps bodies on the floor. Locking their y in Rapier would cost them their friction.
      twin.setTranslation(position, true);
      if (body.motion === "fixed") twin.setRotation(rotation, true);
      else twin.setLinvel({ x: body.velocity.x, y: 0, z: body.velocity.y }, true);
    }
  }

  #create(body: Body): RigidBody {
    const { motion, drag, shape } = body;
    const twin = this.#space.createRigidBody(
      motion === "fixed"
        ? RAPIER.RigidBodyDesc.fixed()
        : RAPIER.RigidBodyDesc.dynamic()
            .lockRotations()
            .setLinearDamping(motion === "pushed" ? drag : 0),
    );
    this.#twins.set(body, { twin, motion });
    for (const collision of shape.collisions) {
      const collider = prism(collision)
        .setFriction(collision.friction)
        .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min)
        .setRestitution(collision.restitution)
        .setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max);
      this.#space.createCollider(collider, twin);
    }
    return twin;
  }
}

function prism(collision: CollisionCircle | CollisionPolygon): ColliderDesc {
  const { height } = collision;
  if ("radius" in collision) {
    const { radius, center } = collision;
    return RAPIER.ColliderDesc.cylinder(height / 2, radius).setTranslation(
      center.x,
      height / 2,
      center.y,
    );
  }
  const corners = collision.outline.points.flatMap(([x, z]) => [x, 0, z, x, height, z]);
  const hull = RAPIER.ColliderDesc.convexHull(Float32Array.from(corners));
  if (!hull) throw new RangeError("A collision polygon encloses nothing");
  return hull;
}
