import { fieldNamed, isPlain, type Data, type Row } from "../../../runtime/internal.js";
import { closure, ownedIn } from "../../../world/internal.js";
import type { Editor } from "../store/editor.js";
import { documentOf } from "../store/live-objects.js";

/** The data in an object that the current classes do not know, as text. Saving preserves it. */
export function unknownData({ liveObjects, code: { registry } }: Editor, object: object): string {
  const rows = liveObjects.documents.get(documentOf(object)!)!.rows;
  const kept: string[] = [];
  const visit = (data: Data): void => {
    if (typeof data !== "object" || data === null) return;
    const type = isPlain(data) && typeof data.$type === "string" ? data.$type : undefined;
    const binding = type === undefined ? undefined : registry.find(type);
    for (const [name, value] of Object.entries(data) as [string, Data][]) {
      if (name === "$id" || name === "$type" || binding?.retired.includes(name)) continue;
      if (type === undefined || (binding?.create && fieldNamed(binding, name))) visit(value);
      else kept.push(`${data === own ? "" : `${type}.`}${name}: ${JSON.stringify(value)}`);
    }
  };
  const own = liveObjects.row(object)!;
  // An entity's components and children, and a scene's entities, have sections of their own.
  const shown = (row: Row): Row => {
    const isOurs = row.$type === "reflectory:Entity" || row.$type === "reflectory:Scene";
    return isOurs ? { ...row, components: [], children: [], entities: [] } : row;
  };
  const owned = (row: Row): string[] => ownedIn(registry, shown(row));
  for (const row of closure([own.$id], (id) => rows.get(id), owned).values()) visit(row);
  return kept.join("\n");
}
