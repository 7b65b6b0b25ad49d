// Drags between panels, and drops into the scene.
import { Entity, Model, Sound, Sprite, type AssetInfo } from "../../../world/index.js";
import { beginDrag, currentDrag, type TypedValue } from "../../inspector/internal.js";
import type { Editor } from "../store/editor.js";
import { addEntity, type Placement } from "../store/entities.js";

export interface DragPayload {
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

/** Starts a drag. An inspector field takes the first of the `values` that fits it. */
export function drag(event: DragEvent, payload: DragPayload, values: TypedValue[]): void {
  const [first, ...others] = values;
  beginDrag(event, { value: first && { ...first, others }, payload });
}

/** The current drag's payload. It is empty for a drag from outside the editor's panels. */
export function dragged(event: DragEvent): DragPayload {
  return currentDrag(event)?.payload ?? {};
}

export function isPlaceable({ prefab, asset }: DragPayload): boolean {
  return prefab !== undefined || SHOWN_BY.has(asset?.type);
}

export function place(editor: Editor, { prefab, asset }: DragPayload, where: Placement): void {
  const Component = SHOWN_BY.get(asset?.type);
  if (prefab !== undefined) addEntity(editor, prefab, where);
  else if (asset && Component) {
    const entity = new Entity(asset.name);
    entity.add(new Component()).asset = asset.id;
    addEntity(editor, entity, where);
  }
}
