import { Group, Object3D } from "three";
import { Light, Model, Sprite, type Entity } from "../../../world/index.js";
import { LightView } from "./light-view.js";
import { ModelView } from "./model-view.js";
import { SpriteView } from "./sprite-view.js";
import type { Resources, View } from "./view.js";

/** A list of entities as it was last shown. */
interface Branch {
  object: Object3D;
  children: readonly Entity[];
}

interface Node extends Branch {
  entity: Entity;
  parent: Branch | undefined;
  components: readonly object[];
  views: Map<object, View>;
}

/**
 * Shows a tree of entities as three.js objects. It only reads the entities, which need not be in a
 * world. It does not watch them: call `update` with those that changed, or `updateAll`.
 */
export class Presenter {
  /** Add it to a scene. */
  readonly root: Group = new Group();
  readonly #top: Branch = { object: this.root, children: [] };
  readonly #nodes = new Map<Entity, Node>();
  readonly #entities = new WeakMap<Object3D, Entity>();
  /** The nodes that lost their parent in this update. Another parent may yet adopt them. */
  readonly #orphans = new Set<Node>();
  readonly #unsubscribe: () => void;

  /** `onChange` is called when an asset has loaded and changed the picture. */
  constructor(
    private readonly resources: Resources,
    onChange?: () => void,
  ) {
    this.#unsubscribe = resources.assets.subscribe(() => {
      for (const { views } of this.#nodes.values())
        for (const view of views.values()) view.update();
      onChange?.();
    });
  }

  /**
   * Sets the root entities. New entities are built with their descendants. The others are read
   * again only if they are in `changed`.
   */
  show(roots: readonly Entity[], changed: Iterable<Entity> = []): void {
    const pending = this.#nodesOf(changed);
    this.#setChildren(this.#top, roots, pending);
    this.#refresh(pending);
  }

  /**
   * Reads these entities again: transform, `active`, components and which children they have. For an
   * entity that was added, removed or moved, name its old and its new parent in one call.
   */
  update(changed: Iterable<Entity>): void {
    this.#refresh(this.#nodesOf(changed));
  }

  /** Like `show`, for a caller that cannot tell what changed. */
  updateAll(roots: readonly Entity[]): void {
    this.show(roots, this.#nodes.keys());
  }

  /** An entity's object. It has the entity's transform, and holds its views and children's objects. */
  objectOf(entity: Entity): Object3D | undefined {
    return this.#nodes.get(entity)?.object;
  }

  /** The entity that an object belongs to, such as a mesh that a ray has hit. */
  entityOf(object: Object3D): Entity | undefined {
    for (let at: Object3D | null = object; at; at = at.parent) {
      const entity = this.#entities.get(at);
      if (entity) return entity;
    }
    return undefined;
  }

  /** Removes the objects, but not the assets and materials, which other presenters may share. */
  dispose(): void {
    this.#unsubscribe();
    this.show([]);
    this.root.removeFromParent();
  }

  #nodesOf(entities: Iterable<Entity>): Node[] {
    return Array.from(entities, (entity) => this.#nodes.get(entity)).filter((node) => !!node);
  }

  #refresh(pending: Node[]): void {
    for (const node of pending) {
      const { entity, object } = node;
      const { position, rotation, scale } = entity.transform;
      object.name = entity.name;
      object.visible = entity.active;
      object.position.copy(position);
      object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
      object.scale.copy(scale);
      if (!same(node.components, entity.components)) this.#replaceViews(node);
      for (const view of node.views.values()) view.update();
      this.#setChildren(node, entity.children, pending);
    }
    // Orphans go last, so that assets which they share with new entities are not freed in between.
    for (const node of this.#orphans) if (!node.parent) this.#remove(node);
    this.#orphans.clear();
  }

  #setChildren(branch: Branch, children: readonly Entity[], pending: Node[]): void {
    if (same(branch.children, children)) return;
    this.#detachChildren(branch);
    branch.children = [...children];
    for (const entity of children) {
      const node = this.#nodes.get(entity) ?? this.#create(entity, pending);
      node.parent = branch;
      branch.object.add(node.object);
    }
  }

  /** Detaches all children in one pass, where `Object3D.remove` would search the list for each. */
  #detachChildren(branch: Branch): void {
    for (const entity of branch.children) {
      const node = this.#nodes.get(entity);
      if (node?.parent !== branch) continue;
      node.parent = undefined;
      node.object.parent = null;
      this.#orphans.add(node);
    }
    branch.object.children = branch.object.children.filter(({ parent }) => parent !== null);
  }

  #create(entity: Entity, pending: Node[]): Node {
    const object = new Object3D();
    const views = new Map<object, View>();
    const node: Node = { entity, object, parent: undefined, children: [], components: [], views };
    this.#nodes.set(entity, node);
    this.#entities.set(object, entity);
    pending.push(node);
    return node;
  }

  #remove(node: Node): void {
    this.#detachChildren(node);
    for (const view of node.views.values()) view.dispose();
    this.#nodes.delete(node.entity);
    this.#entities.delete(node.object);
  }

  #replaceViews(node: Node): void {
    const { views, object } = node;
    node.components = [...node.entity.components];
    for (const [part, view] of views) {
      if (!node.components.includes(part) && views.delete(part)) view.dispose();
    }
    for (const part of node.components) {
      if (views.has(part)) continue;
      if (part instanceof Model) views.set(part, new ModelView(part, object, this.resources));
      if (part instanceof Sprite) views.set(part, new SpriteView(part, object, this.resources));
      if (part instanceof Light) views.set(part, new LightView(part, object));
    }
  }
}

function same(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
