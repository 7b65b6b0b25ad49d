import type { Registry } from "../../runtime/index.js";
import { refuse } from "../../runtime/internal.js";
import { withDescendants, ComponentOwners, type Entity } from "../classes/entity.js";
import type { WorldState } from "../classes/state.js";
import type { Lifecycle } from "../hooks.js";
import { playFaults } from "./faults.js";
import type { Guard } from "./guard.js";
import { EntityIndex } from "./entity-index.js";
import { sweep } from "./sweep.js";
import type { World } from "./world.js";

const HELD_KINDS = ["component", "actor", "playerExtension"];

function hasLifecycleHooks({ onAttach, onDetach, onEnable, onDisable }: Lifecycle): boolean {
  return (onAttach ?? onDetach ?? onEnable ?? onDisable) !== undefined;
}

/** The entities of a running world. It adds and removes them, and calls their lifecycle hooks. */
export class Tree {
  /** False once the world is unloaded. */
  running = true;
  #index: EntityIndex | undefined;
  #unloading = false;
  /** The entities and components removed since the last sweep, or being removed. */
  readonly #gone = new Set<object>();
  // The state that each component with lifecycle hooks was last told of. A hook may change
  // anything, so each call is decided just before it is made, by comparing these with the tree.
  readonly #attached = new Map<object, Entity>();
  readonly #enabled = new Set<object>();

  constructor(
    readonly world: World,
    readonly registry: Registry,
    readonly state: WorldState,
    readonly guard: Guard,
  ) {}

  get index(): EntityIndex {
    const roots = this.running ? this.state.scene.entities : [];
    return (this.#index ??= new EntityIndex(this.registry, roots));
  }

  changed(): void {
    this.#index = undefined;
  }

  /** Refuses an object that an entity cannot hold, which would make the next save fail. */
  checkComponent(component: object): void {
    const { id, kind } = this.registry.require(component);
    if (HELD_KINDS.includes(kind)) return;
    refuse(id, playFaults.wrongKind(kind));
  }

  /** Registers entities that are linked in already. `isNew` says which components need `onStart`. */
  enter(entities: readonly Entity[], isNew?: (component: object) => boolean): void {
    for (const entity of entities) {
      const returning = this.#gone.size > 0 && this.#gone.delete(entity);
      entity.tree = this;
      if (returning) continue;
      for (const component of entity.components as readonly Lifecycle[]) {
        if (component.onStart && (isNew?.(component) ?? true)) this.state.waiting.add(component);
      }
    }
    // No hook may see the destroyed objects that a restore created only to be swept.
    if (isNew) this.sweep();
    this.#sync(entities);
  }

  /** Appends an entity of this world, or of none, to `parent` or to the scene. */
  place(entity: Entity, parent: Entity | null, spawned = false): void {
    if (this.#unloading) refuse(entity.name, playFaults.worldUnloaded);
    if (parent && (parent.tree !== this || this.#gone.has(parent))) {
      refuse(entity.name, playFaults.unusableParent(parent.name));
    }
    if (entity.tree && entity.tree !== this) refuse(entity.name, playFaults.inAnotherWorld);
    // An entity that is being destroyed with its parent can still be rescued by moving it.
    const arriving = entity.tree && !this.#gone.has(entity) ? undefined : withDescendants([entity]);
    // A prefab's components were checked when it was loaded.
    for (const { components } of (!spawned && arriving) || []) {
      for (const each of components) this.checkComponent(each);
    }
    this.#unlink(entity);
    entity.above = parent;
    ((parent?.children ?? this.state.scene.entities) as Entity[]).push(entity);
    if (arriving) this.enter(arriving);
    else this.refresh(entity);
  }

  /** Enables or disables the components at and below `top`, if its active state has changed. */
  refresh(top: Entity): void {
    this.changed();
    if (top.activeInTree !== this.#isActiveInTree(top)) this.#sync(withDescendants([top]));
  }

  added(component: Lifecycle): void {
    this.changed();
    if (!this.#gone.delete(component) && component.onStart) this.state.waiting.add(component);
    if (hasLifecycleHooks(component)) this.#syncHooks(component);
  }

  removed(component: object): void {
    this.changed();
    this.#gone.add(component);
    this.#syncHooks(component);
  }

  /** Destroys a subtree. Its components' hooks are called while they can still reach the world. */
  destroy(top: Entity): void {
    if (top.tree !== this || this.#gone.has(top)) return;
    const entities = withDescendants([top]);
    for (const entity of entities) this.#gone.add(entity);
    this.#sync(entities);
    if (this.#gone.has(top)) this.#unlink(top);
    for (const entity of entities) if (this.#gone.has(entity)) entity.tree = undefined;
    this.changed();
  }

  /** Whether an entity or a component has been destroyed or removed in this step. */
  hasLeft(object: object): boolean {
    return this.#gone.has(object) || this.#gone.has(ComponentOwners.get(object) ?? object);
  }

  /** Marks objects for the next sweep: those that a restore created but the save had destroyed. */
  forget(objects: Iterable<object>): void {
    for (const object of objects) this.#gone.add(object);
  }

  unload(): void {
    const { entities } = this.index;
    this.#unloading = true;
    this.#sync(entities);
    this.running = false;
    for (const entity of entities) entity.tree = undefined;
    this.changed();
  }

  /** Unsets saved references to removed objects. One still being removed waits for the next sweep. */
  sweep(): void {
    if (this.#gone.size === 0) return;
    const gone = [...this.#gone].filter((each) => (each as Partial<Entity>).tree !== this);
    for (const each of gone) this.#gone.delete(each);
    sweep(this, gone);
  }

  /** A component's entity, if that is still in this world and active. A list may be out of date. */
  activeEntityOf(component: object): Entity | undefined {
    const entity = ComponentOwners.get(component);
    return entity?.tree === this && entity.activeInTree ? entity : undefined;
  }

  /** Calls a hook of every active component that has it, and before that each `onStart` that is due. */
  each(hook: string, kind: string | undefined, call: (part: object, entity: Entity) => void): void {
    const { waiting } = this.state;
    for (const component of waiting) {
      const entity = this.activeEntityOf(component);
      if (entity && waiting.delete(component)) this.guard.call(component, "onStart", entity);
    }
    for (const part of this.index.withHook(hook, kind)) {
      const entity = this.activeEntityOf(part);
      if (entity) call(part, entity);
    }
  }

  #isHere(entity: Entity): boolean {
    const leaving = this.#unloading || (this.#gone.size > 0 && this.#gone.has(entity));
    return entity.tree === this && !leaving;
  }

  #isActiveInTree(entity: Entity): boolean {
    return entity.active && (entity.above?.activeInTree ?? true) && this.#isHere(entity);
  }

  /** Updates entities, parents first, then their components. All attach before any is enabled. */
  #sync(entities: readonly Entity[]): void {
    let listening: object[] | undefined;
    this.changed();
    for (const entity of entities) {
      entity.activeInTree = this.#isActiveInTree(entity);
      for (const each of entity.components)
        if (hasLifecycleHooks(each)) (listening ??= []).push(each);
    }
    if (!listening) return;
    for (const component of listening) this.#syncHooks(component, false);
    for (const component of listening) this.#syncHooks(component);
  }

  #syncHooks(component: object, mayEnable = true): void {
    const { guard } = this;
    for (;;) {
      const [holder, attachedTo] = [ComponentOwners.get(component), this.#attached.get(component)];
      const entity = holder && this.#isHere(holder) ? holder : undefined;
      if ((attachedTo !== entity || !entity?.activeInTree) && this.#enabled.delete(component)) {
        guard.call(component, "onDisable", attachedTo);
      } else if (attachedTo && attachedTo !== entity) {
        this.#attached.delete(component);
        guard.call(component, "onDetach", attachedTo);
      } else if (entity && !attachedTo) {
        this.#attached.set(component, entity);
        guard.call(component, "onAttach", entity);
      } else if (mayEnable && entity?.activeInTree && !this.#enabled.has(component)) {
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
