import { actor, persistent, Vec2, Vec3, type Int } from "reflectory";
import type { Actor, ActorInformation, Entity, Model } from "reflectory/world";
import { entityOf } from "reflectory/world";
import { between, ease, lengthOf, moveTo, placeOf, turnTowards } from "../floor.js";
import { Physics } from "../physics/physics.js";
import type { Glow } from "../rendering/materials.js";
import { Settings } from "../settings.js";
import { adventureOf } from "./adventure.js";
import { Figure } from "./figure.js";
import { roomOf } from "./room.js";
import { fire } from "./scripts.js";

/** In metres. Nobody sneaks closer than this, even from behind. */
const TOUCH = 0.9;

export type PatrolStep = { kind: "walk"; marker: string } | { kind: "wait"; seconds: number };

/** Walks a round of its room's markers, and throws out a player whom it sees for long enough. */
@actor
export class Guard implements Actor {
  @persistent({ constant: true }) patrol: PatrolStep[] = [];
  @persistent({ min: 0, softMax: 5, unit: "m/s", constant: true }) speed = 1.5;
  @persistent({ min: 0, softMax: 10, unit: "m", constant: true }) sight = 4;
  /** How long it has to see the player. */
  @persistent({ min: 1, softMax: 2000, unit: "ms", constant: true }) patience = 550;
  @persistent({ editorOnly: true, widget: "multiline" }) notes = "";

  /** Shows on the floor what it sees. */
  @persistent({ group: "Gaze" }) gaze!: Model;
  @persistent({ group: "Gaze", constant: true }) calm!: Glow;
  @persistent({ group: "Gaze", constant: true }) alarmed!: Glow;

  @persistent({ hidden: true }) private step: Int = 0;
  @persistent({ hidden: true }) private waited = 0;
  @persistent({ hidden: true }) private suspicion = 0;

  play(entity: Entity, { player, elapsed }: ActorInformation): void {
    const figure = entity.get(Figure);
    if (!figure) return;
    const range = this.sight * Settings.guardSight;
    const seen =
      player !== null &&
      player.distance < (player.side === "front" ? range : Math.min(range, TOUCH)) &&
      entity.world.all(Physics).every((physics) => physics.isClear(entity, player.entity));

    if (seen && this.suspicion === 0) fire(figure.definition, "suspect", entity);
    this.suspicion = Math.max(0, this.suspicion + (seen ? elapsed : -elapsed));
    entityOf(this.gaze)!.scale = new Vec3(range, 1, range);
    this.gaze.material = this.suspicion > 0 ? this.alarmed : this.calm;

    figure.pose = this.suspicion === 0 && this.#walk(entity, elapsed) ? "walk" : "idle";
    if (!seen) return;
    turnTowards(entity, new Vec2(player.direction.x, player.direction.z), ease(elapsed, 200));
    if (this.suspicion >= this.patience) this.#throwOut(entity, figure, player.entity);
  }

  /** Goes on with the round, and says whether that was by walking. */
  #walk(entity: Entity, elapsed: number): boolean {
    const step = this.patrol[this.step % this.patrol.length];
    if (step?.kind !== "walk") {
      this.waited += elapsed;
      if (step && this.waited >= step.seconds * 1000) this.#next();
      return false;
    }
    const place = placeOf(entity);
    const way = between(place, roomOf(entity)?.marker(step.marker) ?? place);
    const stride = (this.speed * elapsed) / 1000;
    const share = lengthOf(way) > stride ? stride / lengthOf(way) : 1;
    moveTo(entity, new Vec2(place.x + way.x * share, place.y + way.y * share));
    if (share === 1) this.#next();
    else turnTowards(entity, way, ease(elapsed, 220));
    return true;
  }

  #next(): void {
    this.step = (this.step + 1) % this.patrol.length;
    this.waited = 0;
  }

  #throwOut(entity: Entity, figure: Figure, player: Entity): void {
    const adventure = adventureOf(entity.world);
    adventure.timesCaught++;
    adventure.lastCaught = entity.world.time;
    this.suspicion = 0;
    fire(figure.definition, "catch", entity);
    const room = roomOf(entity);
    if (room) moveTo(player, room.marker("entrance"));
  }
}
