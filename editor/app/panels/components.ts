// The components of the selected entities, and what can be done to them.
import { isPlain, type Data, type Row } from "../../../runtime/internal.js";
import type { Entity } from "../../../world/index.js";
import { closure, fieldNamed, localIdsIn, ownedIn } from "../../../world/internal.js";
import type { MenuItems } from "../shell/menu.js";
import { classesFor, pickClass } from "../shell/picker.js";
import type { Anchor } from "../shell/popup.js";
import type { Editor } from "../store/editor.js";
import { homeOf, idOfObject } from "../store/mirror.js";

const PARTS = ["component", "actor", "playerExtension"].map((kind) => `reflectory:any.${kind}`);

/** From the row, since a live entity leaves out those of unknown classes. */
function partsOf({ mirror, focus }: Editor, entity: Entity): object[] {
  const ids = localIdsIn(mirror.row(entity)?.components ?? null);
  return ids.flatMap((id) => mirror.get(focus.stage, id) ?? []);
}

/** The components that all have, each as a list with one for every entity. */
export function commonParts(editor: Editor, entities: readonly Entity[]): object[][] {
  const [first = [], ...others] = entities.map((entity) => partsOf(editor, entity));
  const typeOf = (part: object): unknown => editor.mirror.row(part)!.$type;
  return first.flatMap((part) => {
    const twins = others.flatMap((parts) => {
      const index = parts.findIndex((other) => typeOf(other) === typeOf(part));
      return index < 0 ? [] : parts.splice(index, 1);
    });
    return twins.length === others.length ? [[part, ...twins]] : [];
  });
}

export function addComponent(editor: Editor, anchor: Anchor): void {
  const { stage, ids } = editor.focus;
  pickClass(editor, anchor, "Add a component", classesFor(editor, PARTS), ({ id, create }) =>
    editor.change(`Add ${editor.schema.label(id)}`, (drafts) => {
      for (const owner of ids) drafts.add(stage!, create!(), { owner });
    }),
  );
}

/** Moves a component of the one selected entity to where another is. */
export function reorder(editor: Editor, part: object, target: object): void {
  const [entity] = editor.selection;
  const parts = partsOf(editor, entity!);
  const [from, to] = [parts.indexOf(part), parts.indexOf(target)];
  const before = parts[to > from ? to + 1 : to];
  const place = { owner: idOfObject(entity!), field: "components" };
  editor.change("Reorder components", (drafts) =>
    drafts.move(homeOf(part)!, idOfObject(part), {
      ...place,
      before: before && idOfObject(before),
    }),
  );
}

export function componentMenu(editor: Editor, targets: readonly object[]): MenuItems {
  const [part] = targets as [object];
  const [stage, ids] = [homeOf(part)!, targets.map(idOfObject)];
  const parts = targets.length === 1 ? partsOf(editor, editor.selection[0]!) : [];
  const move = (step: number): (() => void) | undefined => {
    const neighbour = parts[parts.indexOf(part) + step];
    return neighbour && (() => reorder(editor, part, neighbour));
  };
  const overridden = ids.filter((id) => editor.drafts.overrides(stage, id).length > 0);
  const settle = (verb: "apply" | "revert", label: string): MenuItems[number] => {
    const run = (): unknown =>
      editor.change(label, (drafts) => overridden.forEach((id) => drafts[verb](stage, id)));
    return { label, run: overridden.length > 0 && run };
  };
  return [
    { label: "Move up", run: move(-1) },
    { label: "Move down", run: move(1) },
    null,
    ...(ids.some((id) => id.includes("/"))
      ? [settle("apply", "Apply to prefab"), settle("revert", "Revert to prefab"), null]
      : []),
    {
      label: "Duplicate",
      run: () => editor.change("Duplicate component", (d) => void d.duplicate(stage, ids)),
    },
    { label: "Remove", run: () => editor.change("Remove component", (d) => d.remove(stage, ids)) },
  ];
}

/** What an object holds that today's classes do not know, as text. It is saved as it is. */
export function keptData({ mirror, code: { registry } }: Editor, object: object): string {
  const rows = mirror.documents.get(homeOf(object)!)!.rows;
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
  const own = mirror.row(object)!;
  // An entity's components and children, and a scene's entities, have sections of their own.
  const shown = (row: Row): Row => {
    const isOurs = row.$type === "reflectory:Entity" || row.$type === "reflectory:Scene";
    return isOurs ? { ...row, components: [], children: [], entities: [] } : row;
  };
  const owned = (row: Row): string[] => ownedIn(registry, shown(row));
  for (const row of closure([own.$id], (id) => rows.get(id), owned).values()) visit(row);
  return kept.join("\n");
}
