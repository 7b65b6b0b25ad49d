// Display names and icons for objects.
import type { Problem } from "../../../runtime/index.js";
import {
  describeProblem,
  faultOf,
  memo,
  problemAt,
  segmentsOf,
} from "../../../runtime/internal.js";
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
import { distinctNames, Names } from "../../../world/internal.js";
import type { IconName } from "../shell/icons.js";
import type { Editor } from "../store/editor.js";
import { documentOf } from "../store/live-objects.js";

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

const rowNames = new WeakMap<object, Names>();

/** The names of the documents' objects, also of those that are not loaded. */
export function namesIn({ drafts: { expander }, code }: Editor): Names {
  return memo(rowNames, expander, () => new Names(expander, code.widgets));
}

/** A problem of a running game, with names in place of ids if it is one of a document. */
export function describeInNames(editor: Editor, problem: Problem): string {
  const [start] = segmentsOf(problem);
  if (typeof start !== "object" || !("inside" in start) || !editor.documents.has(start.name)) {
    return describeProblem(problem);
  }
  const inside = problemAt(start.inside, faultOf(problem));
  const names = namesIn(editor);
  const place = [start.name, ...names.place(start.name, inside)].join(" › ");
  return `${place}: ${names.message(start.name, inside)}`;
}

interface Naming {
  entity(entity: Entity): string;
  other(object: object): string;
}

/** By document. Names are worked out once for each state of the documents. */
const namings = new WeakMap<object, { objects: object; byDocument: Map<string, Naming> }>();

function labelOf({ schema, code }: Editor, object: object): string {
  const type = code.registry.of(object)?.id;
  return type ? schema.label(type) : "Unknown";
}

function namingOf(editor: Editor, document: string): Naming {
  const { documents, liveObjects } = editor;
  if (namings.get(documents)?.objects !== liveObjects) {
    namings.set(documents, { objects: liveObjects, byDocument: new Map() });
  }
  return memo(namings.get(documents)!.byDocument, document, (): Naming => {
    const { entities } = document === editor.focus.stage ? editor.tree : { entities: [] };
    const ownName = (object: object): string => {
      const { name } = object as { name?: unknown };
      return (typeof name === "string" && name) || labelOf(editor, object);
    };
    let other: Naming["other"] | undefined;
    const others = (): object[] =>
      (liveObjects.documents.get(document)?.all() ?? []).filter(
        (each) => !(each instanceof Entity) && !entityOf(each),
      );
    return {
      entity: distinctNames<Entity>(entities, ownName, ({ parent }) => parent),
      other: (object) => (other ??= distinctNames(others(), ownName))(object),
    };
  });
}

/**
 * An object's name in pickers, as Problems has it too: those of one name are told apart. A component
 * goes by its entity, and a root by its document.
 */
export function nameOf(editor: Editor, object: object): string | undefined {
  const [document, holder] = [documentOf(object), entityOf(object)];
  if (document === undefined) return undefined;
  const naming = namingOf(editor, document);
  if (object instanceof Entity) return naming.entity(object);
  if (holder) {
    const label = distinctNames<object>(holder.components, (part) => labelOf(editor, part));
    return `${naming.entity(holder)} (${label(object)})`;
  }
  const roots = editor.rootsOf(document);
  if (roots.length === 1 && roots[0] === object) return document;
  return `${document}: ${naming.other(object)}`;
}
