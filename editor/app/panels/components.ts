// Listing, adding, reordering and removing the components of the selected entities.
import type { Entity } from "../../../world/index.js";
import { localIdsIn } from "../../../world/internal.js";
import type { Anchor, MenuItem, MenuItems } from "../../inspector/internal.js";
import { classesFor, pickClass } from "../shell/picker.js";
import type { Editor } from "../store/editor.js";
import { documentOf, idOfObject } from "../store/live-objects.js";

const COMPONENT_KINDS = ["component", "actor", "playerExtension"];

/** Reads the entity's row, since a live entity leaves out components of unknown classes. */
function componentsOf({ liveObjects, focus }: Editor, entity: Entity): object[] {
  const ids = localIdsIn(liveObjects.row(entity)?.components ?? null);
  return ids.flatMap((id) => liveObjects.get(focus.stage, id) ?? []);
}

/** The components that the entities have in common, each as a list with one per entity. */
export function commonComponents(editor: Editor, entities: readonly Entity[]): object[][] {
  const [first = [], ...others] = entities.map((entity) => componentsOf(editor, entity));
  const typeOf = (part: object): unknown => editor.liveObjects.row(part)!.$type;
  return first.flatMap((part) => {
    const matches = others.flatMap((components) => {
      const index = components.findIndex((other) => typeOf(other) === typeOf(part));
      return index < 0 ? [] : components.splice(index, 1);
    });
    return matches.length === others.length ? [[part, ...matches]] : [];
  });
}

export function addComponent(editor: Editor, anchor: Anchor): void {
  const { stage, ids } = editor.focus;
  const types = COMPONENT_KINDS.map((kind) => `reflectory:any.${kind}`);
  pickClass(editor, anchor, "Add a component", classesFor(editor, types), ({ id, create }) =>
    editor.change(`Add ${editor.schema.label(id)}`, (drafts) => {
      for (const owner of ids) drafts.add(stage!, create!(), { owner });
    }),
  );
}

/** Moves a component of the selected entity to the position of `target`. */
export function reorder(editor: Editor, part: object, target: object): void {
  const [entity] = editor.selection;
  const components = componentsOf(editor, entity!);
  const [from, to] = [components.indexOf(part), components.indexOf(target)];
  const next = components[to > from ? to + 1 : to];
  const before = next && idOfObject(next);
  const place = { owner: idOfObject(entity!), field: "components", before };
  editor.change("Reorder components", (drafts) =>
    drafts.move(documentOf(part)!, idOfObject(part), place),
  );
}

export function componentMenu(editor: Editor, targets: readonly object[]): MenuItems {
  const [part] = targets as [object];
  const [stage, ids] = [documentOf(part)!, targets.map(idOfObject)];
  const components = targets.length === 1 ? componentsOf(editor, editor.selection[0]!) : [];
  const move = (step: number): (() => void) | undefined => {
    const neighbour = components[components.indexOf(part) + step];
    return neighbour && (() => reorder(editor, part, neighbour));
  };
  const overridden = ids.filter((id) => editor.drafts.overrides(stage, id).length > 0);
  const overrideItem = (verb: "apply" | "revert", label: string): MenuItem => {
    const run = (): unknown =>
      editor.change(label, (drafts) => overridden.forEach((id) => drafts[verb](stage, id)));
    return { label, run: overridden.length > 0 && run };
  };
  const duplicate = (): unknown =>
    editor.change("Duplicate component", (d) => void d.duplicate(stage, ids));
  const remove = (): unknown => editor.change("Remove component", (d) => d.remove(stage, ids));
  return [
    [
      { label: "Move up", run: move(-1) },
      { label: "Move down", run: move(1) },
    ],
    ids.some((id) => id.includes("/"))
      ? [overrideItem("apply", "Apply to prefab"), overrideItem("revert", "Revert to prefab")]
      : [],
    [
      { label: "Duplicate", run: duplicate },
      { label: "Remove", run: remove },
    ],
  ];
}
