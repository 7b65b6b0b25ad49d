import { Origins, problemAt, type Fault } from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { cycleOf, Entity, ComponentOwners } from "../classes/entity.js";
import { contentFaults, type EntityName } from "./faults.js";
import { ENTITY } from "./instance.js";

function nameOf(entity: Entity): EntityName {
  return { name: entity.name, id: Origins.get(entity)?.id };
}

/**
 * Tells loaded entities their parents and components their entities. It gives what keeps them from
 * being a tree: an object in two places, and a cycle.
 */
export function linkTree(roots: readonly Entity[], objects: Iterable<object>): Problem[] {
  const problems: Problem[] = [];
  const fail = (entity: Entity, fault: Fault): void => {
    problems.push(problemAt({ $type: ENTITY, $id: String(Origins.get(entity)?.id) }, fault));
  };
  const placed = new Set<Entity>();
  const place = (top: readonly Entity[]): void => {
    const pending: Entity[] = [];
    const visit = (entity: Entity, parent: Entity | null): void => {
      if (!placed.has(entity)) {
        placed.add(entity);
        entity.above = parent;
        pending.push(entity);
        return;
      }
      const cycle = parent && cycleOf(parent, entity);
      if (cycle) fail(entity, contentFaults.entityCycle(cycle.map(nameOf)));
      else {
        const places = [entity.above, parent].map((at) => at && nameOf(at));
        fail(entity, contentFaults.twoParents(nameOf(entity), places));
      }
    };
    for (const entity of top) visit(entity, null);
    for (const entity of pending) {
      for (const child of entity.children) visit(child, entity);
      for (const component of entity.components) {
        const other = ComponentOwners.get(component);
        if (other) fail(entity, contentFaults.sharedComponent(nameOf(entity), nameOf(other)));
        ComponentOwners.set(component, entity);
      }
    }
  };
  place(roots);

  // What the roots do not lead to may hold a cycle too. The tops of whole trees go first.
  const rest = [...objects].filter(
    (each) => each instanceof Entity && !placed.has(each),
  ) as Entity[];
  const below = new Set(rest.flatMap(({ children }) => children));
  place(rest.filter((entity) => !below.has(entity)));
  for (const entity of rest) if (!placed.has(entity)) place([entity]);
  return problems;
}
