import type { Registry } from "../../runtime/index.js";
import { quote, refuse } from "../../runtime/internal.js";
import { withDescendants, Holders, type Entity } from "../classes/entity.js";
import type { WorldState } from "../classes/state.js";
import type { Lifecycle } from "../hooks.js";
import type { Guard } from "./guard.js";
import { EntityIndex } from "./entity-index.js";
import { sweep } from "./sweep.js";
import type { World } from "./world.js";

const HELD_KINDS = ["component", "actor", "playerExtension"];

function listens({ onAttach, onDetach, onEnable, onDisable }: Lifecycle): boolean {
  return (onAttach ?? onDetach ?? onEnable ?? onDisable) !== undefined;
}

/** The entities of a running world: who comes, who goes, and the lifecycle that tells them. */
export class Tree {
  /** False once it is unloaded. */
  running = true;
  #roll: EntityIndex | undefined;
  #unloading = false;
  /** What has left since the last sweep, or is leaving. */
  readonly #gone = new Set<object>();
  // What the components that listen were last told. A hook may change anything, so each call is
  // decided at its own moment, by comparing these with the tree.
  readonly #attached = new Map<object, Entity>();
  readonly #enabled = new Set<object>();

  constructor(
    readonly world: World,
    readonly registry: Registry,
    readonly state: WorldState,
    readonly guard: Guard,
  ) {}

  get roll(): EntityIndex {
    return (this.#roll ??= new EntityIndex(
      this.registry,
      this.running ? this.state.scene.entities : [],
    ));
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
    for (const entity of entities) {
      const returning = this.#gone.size > 0 && this.#gone.delete(entity);
      entity.tree = this;
      if (returning) continue;
      for (const component of entity.components as readonly Lifecycle[]) {
        if (component.onStart && (isNew?.(component) ?? true)) this.state.waiting.add(component);
      }
    }
    // No hook may see what a load brought along only to be forgotten.
    if (isNew) this.sweep();
    this.#settle(entities);
  }

  /** Puts an entity last under `parent`, or last in the scene, from within this world or none. */
  place(entity: Entity, parent: Entity | null, spawned = false): void {
    if (this.#unloading) refuse(entity.name, "This world has been unloaded");
    if (parent && (parent.tree !== this || this.#gone.has(parent))) {
      refuse(entity.name, `Its new parent ${quote(parent.name)} is destroyed, or not in its world`);
    }
    if (entity.tree && entity.tree !== this) refuse(entity.name, "It is in another world");
    // One that is being destroyed with its parent can still be saved from that.
    const arriving = entity.tree && !this.#gone.has(entity) ? undefined : withDescendants([entity]);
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
    if (top.awake !== this.#isAwake(top)) this.#settle(withDescendants([top]));
  }

  added(component: Lifecycle): void {
    this.changed();
    if (!this.#gone.delete(component) && component.onStart) this.state.waiting.add(component);
    if (listens(component)) this.#tell(component);
  }

  removed(component: object): void {
    this.changed();
    this.#gone.add(component);
    this.#tell(component);
  }

  /** Its components hear of it while they can still reach the world. */
  destroy(top: Entity): void {
    if (top.tree !== this || this.#gone.has(top)) return;
    const entities = withDescendants([top]);
    for (const entity of entities) this.#gone.add(entity);
    this.#settle(entities);
    if (this.#gone.has(top)) this.#unlink(top);
    for (const entity of entities) if (this.#gone.has(entity)) entity.tree = undefined;
    this.changed();
  }

  /** Whether an entity or a component has been destroyed or removed in this step. */
  hasLeft(object: object): boolean {
    return this.#gone.has(object) || this.#gone.has(Holders.get(object) ?? object);
  }

  /** For what a load brought along that the saved world no longer had. */
  forget(objects: Iterable<object>): void {
    for (const object of objects) this.#gone.add(object);
  }

  unload(): void {
    const { entities } = this.roll;
    this.#unloading = true;
    this.#settle(entities);
    this.running = false;
    for (const entity of entities) entity.tree = undefined;
    this.changed();
  }

  /** Unsets every saved reference to what has left. One that is still leaving waits for the next. */
  sweep(): void {
    if (this.#gone.size === 0) return;
    const gone = [...this.#gone].filter((each) => (each as Partial<Entity>).tree !== this);
    for (const each of gone) this.#gone.delete(each);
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

  #isHere(entity: Entity): boolean {
    const leaving = this.#unloading || (this.#gone.size > 0 && this.#gone.has(entity));
    return entity.tree === this && !leaving;
  }

  #isAwake(entity: Entity): boolean {
    return entity.active && (entity.above?.awake ?? true) && this.#isHere(entity);
  }

  /** Brings entities, parents first, and then their components up to date. All attach before any is enabled. */
  #settle(entities: readonly Entity[]): void {
    let listening: object[] | undefined;
    this.changed();
    for (const entity of entities) {
      entity.awake = this.#isAwake(entity);
      for (const each of entity.components) if (listens(each)) (listening ??= []).push(each);
    }
    if (!listening) return;
    for (const component of listening) this.#tell(component, false);
    for (const component of listening) this.#tell(component);
  }

  #tell(component: object, mayEnable = true): void {
    const { guard } = this;
    for (;;) {
      const [holder, told] = [Holders.get(component), this.#attached.get(component)];
      const entity = holder && this.#isHere(holder) ? holder : undefined;
      if ((told !== entity || !entity?.awake) && this.#enabled.delete(component)) {
        guard.call(component, "onDisable", told);
      } else if (told && told !== entity) {
        this.#attached.delete(component);
        guard.call(component, "onDetach", told);
      } else if (entity && !told) {
        this.#attached.set(component, entity);
        guard.call(component, "onAttach", entity);
      } else if (mayEnable && entity?.awake && !this.#enabled.has(component)) {
        this.#enabled.add(component);
        guard.call(component, "onEnable", entity);
      } else return;
    }
  }

  #unlink(entity: Entity): void {
    const siblings = entity.above?.children ?? (entity.tree ? this.state.scene.entities : []);
    const index = siblings.lastIndexOf(entity);
    if (index >= 0) (siblings as Entity[]).splice(index, 1);
    entity.above = null;
  }
}
