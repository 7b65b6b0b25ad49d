import type { Entity } from "../../../world/index.js";
import { dragged, isPlaceable, place } from "../shell/dragging.js";
import type { Editor } from "../store/editor.js";
import { moveEntities, type Spot } from "../store/entities.js";

type Zone = "before" | "inside" | "after";

function zoneOf(event: DragEvent): Zone {
  const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
  const share = (event.clientY - top) / height;
  return share < 0.25 ? "before" : share > 0.75 ? "after" : "inside";
}

function spotOf({ tree }: Editor, target: Entity, zone: Zone, moved: readonly Entity[]): Spot {
  if (zone === "inside") return { parent: target };
  const siblings = tree.siblingsOf(target);
  const from = siblings.indexOf(target) + (zone === "after" ? 1 : 0);
  return { parent: target.parent, before: siblings.slice(from).find((s) => !moved.includes(s)) };
}

/**
 * The listeners that make a line take drops: onto its middle for a child, and onto an edge for a
 * sibling. Without a target they are for the space below the lines, which stands for the top.
 */
export function dropListeners(
  editor: Editor,
  target: Entity | undefined,
): Record<"over" | "leave" | "drop", (event: DragEvent) => void> {
  const fits = (event: DragEvent): boolean => {
    const load = dragged(event);
    event.stopPropagation();
    for (let at = target ?? null; at; at = at.parent) if (load.entities?.includes(at)) return false;
    return load.entities !== undefined || isPlaceable(load);
  };
  const isOurs = (event: DragEvent): boolean => Object.keys(dragged(event)).length > 0;
  const leave = (event: DragEvent): void =>
    (event.currentTarget as HTMLElement).removeAttribute("data-drop");
  return {
    leave,
    over(event) {
      if (!isOurs(event) || !fits(event)) return;
      event.preventDefault();
      (event.currentTarget as HTMLElement).dataset.drop = target ? zoneOf(event) : "inside";
    },
    drop(event) {
      leave(event);
      if (!isOurs(event) || !fits(event)) return;
      event.preventDefault();
      const load = dragged(event);
      const spot = target ? spotOf(editor, target, zoneOf(event), load.entities ?? []) : {};
      if (load.entities) moveEntities(editor, load.entities, spot);
      else place(editor, load, spot);
    },
  };
}
