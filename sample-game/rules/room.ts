import { component, persistent, Vec2 } from "reflectory";
import { entityOf, type Entity, type Lifecycle } from "reflectory/world";
import type { RoomDefinition } from "../definitions/room.js";
import { between, placeOf } from "../floor.js";
import { fire } from "./scripts.js";

/** Its entity, which is the middle of the room, must be neither turned nor scaled. */
@component
export class Room implements Lifecycle {
  @persistent({ constant: true }) definition!: RoomDefinition;
  @persistent({ hidden: true }) private visited = false;
  @persistent({ hidden: true }) private occupied = false;

  onUpdate(entity: Entity): void {
    const { player } = entity.world;
    const was = this.occupied;
    this.occupied = player !== undefined && this.contains(player);
    if (was || !this.occupied) return;
    fire(this.definition, "enter", entity);
    if (!this.visited) fire(this.definition, "firstEnter", entity);
    this.visited = true;
  }

  contains(entity: Entity): boolean {
    const { x, y } = between(placeOf(entityOf(this)!), placeOf(entity));
    const { size } = this.definition;
    return Math.abs(x) * 2 <= size.x && Math.abs(y) * 2 <= size.y;
  }

  /** Where one of its markers is in the scene. */
  marker(name: string): Vec2 {
    const marker = this.definition.markers.get(name);
    if (!marker) throw new Error(`The room "${this.definition.name}" has no marker "${name}"`);
    const middle = placeOf(entityOf(this)!);
    return new Vec2(middle.x + marker.x, middle.y + marker.y);
  }
}

export function roomOf(entity: Entity): Room | undefined {
  return entity.world.all(Room).find((room) => room.contains(entity));
}
