import { persistent, Transform, type Quat, type Vec3 } from "../../runtime/index.js";
import { Existing, LOADS_AT_ONCE, refuse, type Class } from "../../runtime/internal.js";
import { nest } from "../math.js";
import { playFaults } from "../play/faults.js";
import type { Spawn } from "../play/prefab-template.js";
import type { Tree } from "../play/tree.js";
import type { World } from "../play/world.js";
import { worldPart, type AnyActor, type AnyComponent, type AnyPlayerExtension } from "./any.js";

/** @internal Maps a component to its entity, in a private field added to it. See `Origins` for why. */
export class ComponentOwners extends Existing {
  #entity: Entity | undefined;

  static get(part: object): Entity | undefined {
    return #entity in part ? part.#entity : undefined;
  }

  static set(part: object, entity: Entity | undefined): void {
    (#entity in part ? part : new ComponentOwners(part)).#entity = entity;
  }
}

/**
 * Returns the entity that has this component, actor or player extension.
 * @example
 * ```ts
 * const light = entity.add(new Light());
 * entityOf(light) === entity; // gives true
 * ```
 */
export function entityOf(component: object): Entity | undefined {
  return ComponentOwners.get(component);
}

/**
 * An object in a scene's tree, with a transform, children and components.
 * @example
 * ```ts
 * const torch = new Entity("Torch");
 * torch.add(new Light()).intensity = 4;
 * world.add(torch);
 * torch.get(Light)?.intensity; // gives 4
 * ```
 */
@worldPart
export class Entity {
  /** @internal */
  static readonly [LOADS_AT_ONCE] = true;
  /** Relative to its parent. `position`, `rotation` and `scale` are its parts. */
  transform: Transform = new Transform();
  /** @internal */
  tree: Tree | undefined = undefined;
  /** @internal */
  above: Entity | null = null;
  /** @internal */
  spawnedBy: Spawn | undefined = undefined;
  /** @internal Whether it and its ancestors are active, as its components were last told. */
  activeInTree = false;
  #tag = "";
  #active = true;

  @persistent name = "";

  /** Groups entities. Volumes and actors take the one tagged "player" for the player. */
  @persistent get tag(): string {
    return this.#tag;
  }

  set tag(tag: string) {
    this.#tag = tag;
    this.tree?.changed();
  }

  /** While it is off, neither this entity nor those below it are updated or shown. */
  @persistent get active(): boolean {
    return this.#active;
  }

  set active(active: boolean) {
    this.#active = active;
    this.tree?.refresh(this);
  }

  // Three fields and not one, so that an instance which is moved still follows its prefab's scale.
  @persistent get position(): Vec3 {
    return this.transform.position;
  }

  set position(position: Vec3) {
    this.transform.position = position;
  }

  @persistent get rotation(): Quat {
    return this.transform.rotation;
  }

  set rotation(rotation: Quat) {
    this.transform.rotation = rotation;
  }

  @persistent get scale(): Vec3 {
    return this.transform.scale;
  }

  set scale(scale: Vec3) {
    this.transform.scale = scale;
  }

  @persistent({ inline: true, hidden: true })
  readonly components: readonly (AnyComponent | AnyActor | AnyPlayerExtension)[] = [];

  @persistent({ inline: true, hidden: true }) readonly children: readonly Entity[] = [];

  constructor(name = "") {
    this.name = name;
  }

  afterLoad(): void {
    for (const child of this.children) child.above = this;
    for (const component of this.components) ComponentOwners.set(component, this);
  }

  get parent(): Entity | null {
    return this.above;
  }

  /** Whether it is in a running world: added, and neither destroyed nor unloaded. */
  get alive(): boolean {
    return this.tree !== undefined;
  }

  /**
   * The world that the entity is in.
   * @throws {ReflectError} unless the entity is `alive`.
   */
  get world(): World {
    return this.tree?.world ?? refuse(this.name, playFaults.entityInNoWorld);
  }

  /** Returns the entity's first component of this class. */
  get<Part>(type: Class<Part>): Part | undefined {
    return this.components.find((part) => isOfClass(part, type)) as Part | undefined;
  }

  /** Adds a component, an actor or a player extension, and gives it back. */
  add<Part extends object>(component: Part): Part {
    if (component instanceof Entity) refuse(this.name, playFaults.entityAsComponent);
    if (ComponentOwners.get(component)) refuse(this.name, playFaults.componentInUse);
    this.tree?.checkComponent(component);
    ComponentOwners.set(component, this);
    (this.components as object[]).push(component);
    this.tree?.added(component);
    return component;
  }

  /**
   * Removes a component, and returns whether the entity had it. In a world, references to the
   * component are then unset.
   */
  remove(component: object): boolean {
    if (ComponentOwners.get(component) !== this) return false;
    // The component may outlive this entity, which is the only link to its spawn.
    this.spawnedBy?.assignIds();
    ComponentOwners.set(component, undefined);
    (this.components as object[]).splice(this.components.indexOf(component), 1);
    this.tree?.removed(component);
    return true;
  }

  /**
   * Makes `child` this entity's last child, and takes it from its former parent. The child's own
   * transform is kept.
   */
  addChild(child: Entity): Entity {
    const cycle = cycleOf(this, child)?.map(({ name }) => JSON.stringify(name));
    if (cycle) refuse(child.name, playFaults.parentCycle(cycle));
    const tree = this.tree ?? child.tree;
    if (tree) tree.place(child, this);
    else {
      const siblings = child.above?.children as Entity[] | undefined;
      siblings?.splice(siblings.indexOf(child), 1);
      child.above = this;
      (this.children as Entity[]).push(child);
    }
    return child;
  }

  /** Returns the first descendant of this name. */
  find(name: string): Entity | undefined {
    return withDescendants(this.children).find((entity) => entity.name === name);
  }

  /** Returns a new transform: the entity's place in the scene's space. */
  worldTransform(): Transform {
    let transform = this.transform;
    for (let at = this.above; at; at = at.above) transform = nest(at.transform, transform);
    return this.above ? transform : nest(new Transform(), transform);
  }
}

/** @internal The cycle, from `child` back to itself, that putting it under `parent` would create. */
export function cycleOf(parent: Entity, child: Entity): Entity[] | undefined {
  if (parent !== child && child.children.length === 0) return undefined;
  const chain = [child];
  for (let at: Entity | null = parent; at; at = at.above) {
    chain.push(at);
    if (at === child) return chain.reverse();
  }
  return undefined;
}

/** @internal */
export function isOfClass<Part>(value: object, type: Class<Part>): value is Part & object {
  return Object.prototype.isPrototypeOf.call(type.prototype, value);
}

/** @internal The entities and their descendants, each before its children, without recursion. */
export function withDescendants(roots: readonly Entity[]): Entity[] {
  const all: Entity[] = [];
  const pending = roots.toReversed();
  for (let entity = pending.pop(); entity; entity = pending.pop()) {
    all.push(entity);
    const { children } = entity;
    for (let index = children.length - 1; index >= 0; index--) pending.push(children[index]!);
  }
  return all;
}
