// Display names and icons for objects.
import {
  CameraRig,
  Entity,
  entityOf,
  GuiText,
  Light,
  Model,
  Sound,
  Sprite,
  TriggerVolume,
} from "../../../world/index.js";
import type { IconName } from "../shell/icons.js";
import type { Editor } from "../store/editor.js";
import { documentOf, idOfObject } from "../store/live-objects.js";

/** The Create menu's entities, each with its component. */
export const ENTITY_PRESETS: [label: string, Component?: new () => object][] = [
  ["Empty entity"],
  ["Model", Model],
  ["Sprite", Sprite],
  ["Light", Light],
  ["Camera", CameraRig],
  ["Trigger volume", TriggerVolume],
  ["Sound", Sound],
  ["Text", GuiText],
];

const ICONS: [new () => object, IconName][] = [
  [CameraRig, "camera"],
  [Model, "model"],
  [Light, "light"],
  [TriggerVolume, "volume"],
  [Sprite, "texture"],
  [Sound, "sound"],
  [GuiText, "text"],
];

/** The icon of a component, or of an entity by its components. */
export function iconOf(object: object): IconName {
  const components = object instanceof Entity ? object.components : [object];
  const [, name] =
    ICONS.find(([Component]) => components.some((part) => part instanceof Component)) ?? [];
  return name ?? (object instanceof Entity ? "entity" : "definition");
}

/** An object's name in pickers. A component goes by its entity, and a root by its document. */
export function nameOf(editor: Editor, object: object): string | undefined {
  if (object instanceof Entity) return object.name;
  const [document, holder] = [documentOf(object), entityOf(object)];
  const label = editor.schema.label(editor.code.registry.require(object).id);
  if (holder) return `${holder.name} (${label})`;
  if (document === undefined) return undefined;
  const roots = editor.rootsOf(document);
  if (roots.length === 1 && roots[0] === object) return document;
  const { name } = object as { name?: unknown };
  return `${document}: ${typeof name === "string" && name ? name : `${label} ${idOfObject(object)}`}`;
}
