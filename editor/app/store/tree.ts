import { Entity, Prefab, Scene } from "../../../world/index.js";
import { ComponentOwners } from "../../../world/internal.js";

/** The stage's entities, with their parent links set. It is rebuilt when the structure changes. */
export class Tree {
  readonly roots: readonly Entity[];
  /** Every entity, parents before children. */
  readonly entities: Entity[] = [];
  /** Set if a damaged file has an entity in two places or inside itself. The tree is then empty. */
  readonly isMalformed: boolean = false;

  constructor(readonly root: object | undefined) {
    const top = root instanceof Prefab ? [root.root] : root instanceof Scene ? root.entities : [];
    this.roots = top.filter((entity) => entity instanceof Entity);
    const seen = new Set<Entity>();
    const pending = this.roots.toReversed();
    for (const entity of pending) entity.above = null;
    for (let entity = pending.pop(); entity; entity = pending.pop()) {
      if (seen.has(entity)) {
        [this.roots, this.entities, this.isMalformed] = [[], [], true];
        return;
      }
      seen.add(entity);
      this.entities.push(entity);
      for (const component of entity.components) ComponentOwners.set(component, entity);
      for (const child of entity.children.toReversed()) {
        child.above = entity;
        pending.push(child);
      }
    }
  }

  /** The given entities that have no ancestor among them, in the tree's order. */
  outermost(entities: readonly Entity[]): Entity[] {
    const chosen = new Set(entities);
    const isCovered = (entity: Entity): boolean => {
      for (let at = entity.parent; at; at = at.parent) if (chosen.has(at)) return true;
      return false;
    };
    const ordered = chosen.size > 1 ? this.entities.filter((each) => chosen.has(each)) : entities;
    return ordered.filter((entity) => !isCovered(entity));
  }
}
