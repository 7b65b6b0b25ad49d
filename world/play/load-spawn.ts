import { Builder, Origins, runAfterLoad, type Source } from "../../runtime/internal.js";
import type { Entity } from "../classes/entity.js";
import type { SharedObjects } from "../content/objects.js";
import type { PrefabTemplate, SpawnOrigin } from "./prefab-template.js";

/** Loads a spawn from its prefab's rows. A template that has stand-ins cannot be copied. */
export function loadSpawn(
  shared: SharedObjects,
  template: PrefabTemplate,
  serial: number,
  source: Source,
  context: unknown,
): Entity {
  const id = `/${serial}`;
  const document = {
    ...template.header,
    root: { $ref: id },
    objects: [...template.rows(id).values()],
  };
  const builder = new Builder(shared.expander.library.registry, context);
  return builder.guard(() => {
    const { root, table, due } = shared.build(document, builder);
    for (const slot of table.reached) {
      const origin: SpawnOrigin = { id: slot.id, source, template };
      Origins.set(slot.target, origin);
    }
    runAfterLoad(due, builder);
    return root as Entity;
  });
}
