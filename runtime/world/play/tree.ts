import type { Registry } from "../../bindings/registry.js";
import { quote } from "../../data/describe.js";
import { refuse } from "../../error.js";
import { flatten, Holders, type Entity } from "../classes/entity.js";
import type { WorldState } from "../classes/state.js";
import type { Lifecycle } from "../hooks.js";
import type { Guard } from "./guard.js";
import { Roll } from "./roll.js";
import { sweep } from "./sweep.js";
import type { World } from "./world.js";

const HELD_KINDS = ["component", "actor", "playerExtension"];

/** The entities of a running world: who comes, who goes, and the lifecycle that tells them. */
export class Tree {
  /** False once it is unloaded. */
  running = true;
  #roll: Roll | undefined;
  /** What has left since the last sweep. */
  readonly #gone = new Set<object>();
  /** The components that have been told they are enabled, of those that listen. */
  readonly #enabled = new Set<object>();

  constructor(
    readonly world: World,
    readonly registry: Registry,
    readonly state: WorldState,
    readonly guard: Guard,
  ) {}

  get roll(): Roll {
    return (this.#roll ??= new Roll(this.registry, this.running ? this.state.scene.entities : []));
  }

  changed(): void {
    this.#roll = undefined;
  }

  /** Refuses at once what would otherwise make the next save fail. */
  admit(component: object): void {
    const { id, kind } = this.registry.require(component);
    if (HELD_KINDS.includes(kind)) return;
    refuse(id, `An entity holds components, actors and player extensions, and this is a ${kind}`);
  }

  /** Brings in entities that are in their place already. `isNew` says who has yet to start. */
  enter(entities: readonly Entity[], isNew?: (component: object) => boolean): void {
    let listening: object[] | undefined;
    this.changed();
    for (const entity of entities) {
      const returning = this.#gone.size > 0 && this.#gone.delete(entity);
      entity.tree = this;
      entity.awake = entity.active && (entity.above?.awake ?? true);
      for (const component of entity.components as readonly Lifecycle[]) {
        if (component.onStart && !returning && (isNew?.(component) ?? true)) {
          this.state.waiting.add(component);
        }
        if (component.onAttach ?? component.onEnable ?? component.onDisable) {
          (listening ??= []).push(component);
        }
      }
    }
    // No hook may see what a load brought along only to be forgotten.
    if (isNew) this.sweep();
    if (!listening) return;
    for (const component of listening) {
      const entity = Holders.get(component);
      if (entity?.tree === this) this.guard.call(component, "onAttach", entity);
    }
    for (const component of listening) this.#tell(component, Holders.get(component));
  }

  /** Puts an entity last under `parent`, or last in the scene, from within this world or none. */
  place(entity: Entity, parent: Entity | null, spawned = false): void {
    if (!this.running) refuse(entity.name, "This world has been unloaded");
    if (parent && parent.tree !== this) {
      refuse(entity.name, `Its new parent ${quote(parent.name)} is not in its world`);
    }
    if (entity.tree && entity.tree !== this) refuse(entity.name, "It is in another world");
    const arriving = entity.tree ? undefined : flatten([entity]);
    // What a prefab has was checked when it was loaded.
    for (const { components } of (!spawned && arriving) || []) {
      for (const each of components) this.admit(each);
    }
    this.#unlink(entity);
    entity.above = parent;
    ((parent?.children ?? this.state.scene.entities) as Entity[]).push(entity);
    if (arriving) this.enter(arriving);
    else this.refresh(entity);
  }

  /** Tells those at and below `top` whose being active has changed. */
  refresh(top: Entity): void {
    this.changed();
    if (top.awake === (top.active && (top.above?.awake ?? true))) return;
    const entities = flatten([top]);
    for (const entity of entities) entity.awake = entity.active && (entity.above?.awake ?? true);
    for (const entity of entities) {
      for (const component of entity.components.slice()) this.#tell(component, entity);
    }
  }

  added(entity: Entity, component: Lifecycle): void {
    this.changed();
    if (!this.#gone.delete(component) && component.onStart) this.state.waiting.add(component);
    this.guard.call(component, "onAttach", entity);
    this.#tell(component, entity);
  }

  removed(entity: Entity, component: object): void {
    this.changed();
    this.#gone.add(component);
    this.#part(component, entity);
  }

  destroy(top: Entity): void {
    if (top.tree !== this || this.#gone.has(top)) return;
    const entities = flatten([top]);
    for (const entity of entities) this.#gone.add(entity);
    this.#leave(entities, () => this.#unlink(top));
  }

  /** For what a load brought along that the saved world no longer had. */
  forget(objects: Iterable<object>): void {
    for (const object of objects) this.#gone.add(object);
  }

  unload(): void {
    this.#leave(this.roll.entities, () => (this.running = false));
  }

  /** Unsets every saved reference to what has left. */
  sweep(): void {
    if (this.#gone.size === 0) return;
    const gone = [...this.#gone];
    this.#gone.clear();
    sweep(this, gone);
  }

  /** Whether a component is still here and active, for one who goes through an older roll. */
  activeEntityOf(component: object): Entity | undefined {
    const entity = Holders.get(component);
    return entity?.tree === this && entity.awake ? entity : undefined;
  }

  /** Calls a hook of every active component that has it, and before that each `onStart` that is due. */
  each(hook: string, kind: string | undefined, call: (part: object, entity: Entity) => void): void {
    const { waiting } = this.state;
    for (const component of waiting) {
      const entity = this.activeEntityOf(component);
      if (entity && waiting.delete(component)) this.guard.call(component, "onStart", entity);
    }
    for (const part of this.roll.withHook(hook, kind)) {
      const entity = this.activeEntityOf(part);
      if (entity) call(part, entity);
    }
  }

  /** They hear of it while they can still reach the world. */
  #leave(entities: readonly Entity[], remove: () => void): void {
    for (const entity of entities) entity.awake = false;
    this.changed();
    for (const entity of entities.toReversed()) {
      if (entity.tree !== this) continue;
      for (const component of entity.components.toReversed()) this.#part(component, entity);
    }
    remove();
    for (const entity of entities) entity.tree = undefined;
    this.changed();
  }

  #part(component: object, entity: Entity): void {
    if (this.#enabled.delete(component)) this.guard.call(component, "onDisable", entity);
    this.guard.call(component, "onDetach", entity);
  }

  #tell(component: Lifecycle, entity: Entity | undefined): void {
    if (!entity || !(component.onEnable ?? component.onDisable)) return;
    const enabled = this.activeEntityOf(component) !== undefined;
    if (enabled === this.#enabled.has(component)) return;
    if (enabled) this.#enabled.add(component);
    else this.#enabled.delete(component);
    this.guard.call(component, enabled ? "onEnable" : "onDisable", entity);
  }

  #unlink(entity: Entity): void {
    const siblings = entity.above?.children ?? (entity.tree ? this.state.scene.entities : []);
    const index = siblings.lastIndexOf(entity);
    if (index >= 0) (siblings as Entity[]).splice(index, 1);
    entity.above = null;
  }
}
