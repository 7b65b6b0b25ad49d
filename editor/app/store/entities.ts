// What can be done to the entities of the stage. Each is one step of undo.
import { Transform, Vec3 } from "../../../runtime/index.js";
import { refuse, sameData, type DataObject } from "../../../runtime/internal.js";
import { Entity, Prefab } from "../../../world/index.js";
import { compose, headOf, inverse, isInstance, rowsOf, toLocal } from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import { homeOf, idOfObject } from "./mirror.js";

/** Where in the tree something goes. Without a parent it goes to the top. */
export interface Spot {
  parent?: Entity | null | undefined;
  before?: Entity | undefined;
  /** In the scene's space. */
  position?: Vec3 | undefined;
}

export function stageOf({ focus }: Editor): string {
  return focus.stage ?? refuse("", "Create or open a scene first");
}

function placeAt({ parent, before }: Spot): Record<"owner" | "before", string | undefined> {
  return { owner: parent ? idOfObject(parent) : undefined, before: before && idOfObject(before) };
}

/** The document that an object is copied from, if it is part of an instance. */
export function baseOf(editor: Editor, object: object): string | undefined {
  const home = homeOf(object);
  const document = editor.documents.get(home ?? "");
  const row = document && rowsOf(document).get(headOf(idOfObject(object)));
  return isInstance(row) ? (row.of.$document ?? home) : undefined;
}

/** Without the noise that arithmetic leaves, which would show in the inspector and in diffs. */
export function rounded(numbers: readonly number[], digits = 6): number[] {
  return numbers.map((value) => Number(value.toFixed(digits)) + 0);
}

export function transformData({ position: p, rotation: r, scale: s }: Transform): DataObject {
  return {
    position: rounded([p.x, p.y, p.z]),
    rotation: rounded([r.x, r.y, r.z, r.w], 9),
    scale: rounded([s.x, s.y, s.z]),
  };
}

/** The transform that leaves an entity where it is, once it has another parent. */
function relativeTo(parent: Entity, whole: Transform): Transform {
  const outer = parent.worldTransform();
  const { x, y, z } = outer.scale;
  const back = new Transform(new Vec3(), inverse(outer.rotation), new Vec3(1 / x, 1 / y, 1 / z));
  const { rotation, scale } = compose(back, whole);
  return x * y * z === 0 ? whole : new Transform(toLocal(outer, whole.position), rotation, scale);
}

/** A prefab's top is its root. */
function parentAt({ tree }: Editor, { parent }: Spot): Entity | undefined {
  return parent ?? (tree.root instanceof Prefab ? tree.root.root : undefined);
}

function position(editor: Editor, id: string, spot: Spot): void {
  if (!spot.position) return;
  const [parent, whole] = [parentAt(editor, spot), new Transform(spot.position)];
  const { position: value } = transformData(parent ? relativeTo(parent, whole) : whole);
  editor.drafts.set(stageOf(editor), id, "position", value);
}

export function createEntity(editor: Editor, name: string, parts: object[], spot: Spot): boolean {
  return editor.change(`Create ${name}`, (drafts) => {
    const [stage, entity] = [stageOf(editor), new Entity(name)];
    for (const part of parts) entity.add(part);
    const id = drafts.add(stage, entity, placeAt(spot));
    position(editor, id, spot);
    return { document: stage, ids: [id] };
  });
}

export function placePrefab(editor: Editor, prefab: string, spot: Spot): void {
  editor.change(`Place ${prefab}`, (drafts) => {
    const stage = stageOf(editor);
    const id = drafts.instantiate(stage, prefab, placeAt(spot));
    position(editor, id, spot);
    return { document: stage, ids: [id] };
  });
}

/** The entities stay where they are in the scene. */
export function moveEntities(editor: Editor, entities: readonly Entity[], spot: Spot): void {
  editor.change("Move in the hierarchy", (drafts) => {
    const [stage, parent] = [stageOf(editor), parentAt(editor, spot)];
    for (const entity of editor.tree.outermost(entities)) {
      const id = idOfObject(entity);
      drafts.move(stage, id, placeAt(spot));
      if ((parent ?? null) === entity.parent) continue;
      const [whole, old] = [entity.worldTransform(), transformData(entity.transform)];
      const fields = Object.entries(transformData(parent ? relativeTo(parent, whole) : whole));
      for (const [field, value] of fields) {
        if (!sameData(value, old[field])) drafts.set(stage, id, field, value);
      }
    }
    return { document: stage, ids: entities.map(idOfObject) };
  });
}

export function selectedTops(editor: Editor): string[] {
  return editor.tree.outermost(editor.selection).map(idOfObject);
}

export function deleteSelection(editor: Editor): void {
  editor.change("Delete", (drafts) => drafts.remove(stageOf(editor), selectedTops(editor)));
}

export function duplicateSelection(editor: Editor): void {
  const { root } = editor.tree;
  if (root instanceof Prefab && editor.selection.includes(root.root)) {
    return editor.fail("A prefab has one root. Duplicate the whole prefab in the Prefabs panel.");
  }
  editor.change("Duplicate", (drafts) => ({
    ids: drafts.duplicate(stageOf(editor), selectedTops(editor)),
  }));
}

export function makePrefab(editor: Editor, name: string): void {
  editor.change(`Make prefab ${name}`, (drafts) => ({
    ids: [drafts.createPrefab(stageOf(editor), selectedTops(editor), name)],
  }));
}
