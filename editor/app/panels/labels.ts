// What objects are called, and the icons that they get.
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
import { homeOf, idOfObject } from "../store/mirror.js";

const ICONS: [new () => object, IconName][] = [
  [CameraRig, "camera"],
  [Model, "model"],
  [Light, "light"],
  [TriggerVolume, "volume"],
  [Sprite, "texture"],
  [Sound, "sound"],
  [GuiText, "text"],
];

/** Of a component, or of an entity by its components. */
export function iconOf(object: object): IconName {
  const parts = object instanceof Entity ? object.components : [object];
  const [, name] = ICONS.find(([Part]) => parts.some((part) => part instanceof Part)) ?? [];
  return name ?? (object instanceof Entity ? "entity" : "definition");
}

/** What pickers call an object: a component by its entity, and the root of a document by that. */
export function nameOf(editor: Editor, object: object): string | undefined {
  if (object instanceof Entity) return object.name;
  const [home, holder] = [homeOf(object), entityOf(object)];
  const label = editor.schema.label(editor.code.registry.require(object).id);
  if (holder) return `${holder.name} (${label})`;
  if (home === undefined) return undefined;
  const roots = editor.rootsOf(home);
  if (roots.length === 1 && roots[0] === object) return home;
  const { name } = object as { name?: unknown };
  return `${home}: ${typeof name === "string" && name ? name : `${label} ${idOfObject(object)}`}`;
}
