// What is dragged between panels, and what dropping it into the scene does.
import { Model, Sound, Sprite, type AssetInfo, type Entity } from "../../../world/index.js";
import { beginDrag, type TypedValue } from "../../inspector/internal.js";
import type { Editor } from "../store/editor.js";
import { createEntity, placePrefab, type Spot } from "../store/entities.js";

export interface Load {
  entities?: readonly Entity[];
  prefab?: string;
  asset?: AssetInfo;
  material?: object;
  component?: object;
}

/** By a resource's type, the component that shows it. */
const SHOWN_BY = new Map<string | undefined, new () => { asset: string }>([
  ["model", Model],
  ["texture", Sprite],
  ["sound", Sound],
]);

let current: Load | undefined;

/** A field takes the first of the `values` that fits it. */
export function drag(event: DragEvent, load: Load, [first, ...others]: TypedValue[]): void {
  current = load;
  beginDrag(event, { value: first && { ...first, others } });
  event.target!.addEventListener("dragend", () => (current = undefined), { once: true });
}

/** What a drag brings, unless it comes from outside the editor's panels. */
export function dragged(event: DragEvent): Load {
  return (event.dataTransfer?.types.includes("application/x-reflectory") && current) || {};
}

export function isPlaceable({ prefab, asset }: Load): boolean {
  return prefab !== undefined || SHOWN_BY.has(asset?.type);
}

export function place(editor: Editor, { prefab, asset }: Load, spot: Spot): void {
  const Part = SHOWN_BY.get(asset?.type);
  if (prefab !== undefined) placePrefab(editor, prefab, spot);
  else if (asset && Part) {
    createEntity(editor, asset.name, [Object.assign(new Part(), { asset: asset.id })], spot);
  }
}
