import type { Entity } from "../../../world/index.js";
import { dragged, isPlaceable, place } from "../shell/dragging.js";
import type { Editor } from "../store/editor.js";
import { moveEntities, type Placement } from "../store/entities.js";
import type { Tree } from "../store/tree.js";

type Zone = "before" | "inside" | "after";

function zoneOf(event: DragEvent): Zone {
  const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
  const share = (event.clientY - top) / height;
  return share < 0.25 ? "before" : share > 0.75 ? "after" : "inside";
}

function placementOf(tree: Tree, target: Entity, zone: Zone, moved: readonly Entity[]): Placement {
  if (zone === "inside") return { parent: target };
  const siblings = tree.siblingsOf(target);
  const from = siblings.indexOf(target) + (zone === "after" ? 1 : 0);
  return { parent: target.parent, before: siblings.slice(from).find((s) => !moved.includes(s)) };
}

/**
 * The listeners that make a line accept drops: onto its middle for a child, and onto an edge for a
 * sibling. Without a target they serve the space below the lines, which drops at the top level.
 */
export function dropListeners(
  editor: Editor,
  target: Entity | undefined,
): Record<"over" | "leave" | "drop", (event: DragEvent) => void> {
  const fits = (event: DragEvent): boolean => {
    const payload = dragged(event);
    if (Object.keys(payload).length === 0) return false;
    event.stopPropagation();
    for (let at = target ?? null; at; at = at.parent)
      if (payload.entities?.includes(at)) return false;
    return payload.entities !== undefined || isPlaceable(payload);
  };
  const leave = (event: DragEvent): void =>
    (event.currentTarget as HTMLElement).removeAttribute("data-drop");
  return {
    leave,
    over(event) {
      if (!fits(event)) return;
      event.preventDefault();
      (event.currentTarget as HTMLElement).dataset.drop = target ? zoneOf(event) : "inside";
    },
    drop(event) {
      leave(event);
      if (!fits(event)) return;
      event.preventDefault();
      const payload = dragged(event);
      const { entities } = payload;
      const where = target ? placementOf(editor.tree, target, zoneOf(event), entities ?? []) : {};
      if (entities) moveEntities(editor, entities, where);
      else place(editor, payload, where);
    },
  };
}
