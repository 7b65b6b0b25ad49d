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
  const siblings = target.parent?.children ?? tree.roots;
  const from = siblings.indexOf(target) + (zone === "after" ? 1 : 0);
  return { parent: target.parent, before: siblings.slice(from).find((s) => !moved.includes(s)) };
}

/**
 * Handles each event of a drag over a line: onto its middle for a child, and onto an edge for a
 * sibling. Without a target it serves the space below the lines, which drops at the top level.
 */
export function receiveDrag(editor: Editor, target: Entity | undefined, event: DragEvent): void {
  const { dataset } = event.currentTarget as HTMLElement;
  const zone = target ? zoneOf(event) : "inside";
  const payload = dragged(event);
  const { entities } = payload;
  delete dataset.drop;
  if (event.type === "dragleave" || Object.keys(payload).length === 0) return;
  event.stopPropagation();
  if (!entities && !isPlaceable(payload)) return;
  for (let at = target ?? null; at; at = at.parent) if (entities?.includes(at)) return;
  event.preventDefault();
  if (event.type !== "drop") return void (dataset.drop = zone);
  const where = target ? placementOf(editor.tree, target, zone, entities ?? []) : {};
  if (entities) moveEntities(editor, entities, where);
  else place(editor, payload, where);
}
