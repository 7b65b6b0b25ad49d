// Operations on the entities of the open scene or prefab. Each is one undo step.
import { Transform, Vec3 } from "../../../runtime/index.js";
import { refuse, sameData, type Data, type DataObject } from "../../../runtime/internal.js";
import { Entity, Prefab } from "../../../world/index.js";
import { compose, headOf, inverse, isInstance, rowsOf, toLocal } from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import { editorFaults } from "./faults.js";
import { documentOf, idOfObject } from "./live-objects.js";

/** A place in the entity tree. Without a parent, it is at the top level. */
export interface Placement {
  parent?: Entity | null | undefined;
  before?: Entity | undefined;
  /** In world space. */
  position?: Vec3 | undefined;
}

export function stageOf({ focus }: Editor): string {
  return focus.stage ?? refuse("", editorFaults.noSceneToEdit);
}

function placeAt({ parent, before }: Placement): Record<"owner" | "before", string | undefined> {
  return { owner: parent ? idOfObject(parent) : undefined, before: before && idOfObject(before) };
}

/** The name of the prefab or base document that an object comes from, if it is in an instance. */
export function baseOf(editor: Editor, object: object): string | undefined {
  const name = documentOf(object);
  const document = editor.documents.get(name ?? "");
  const row = document && rowsOf(document).get(headOf(idOfObject(object)));
  return isInstance(row) ? (row.of.$document ?? name) : undefined;
}

/** Rounds off floating-point noise, which would show in the inspector and in diffs. */
export function rounded(numbers: readonly number[], digits = 6): number[] {
  return numbers.map((value) => Number(value.toFixed(digits)) + 0);
}

function transformData({ position: p, rotation: r, scale: s }: Transform): DataObject {
  return {
    position: rounded([p.x, p.y, p.z]),
    rotation: rounded([r.x, r.y, r.z, r.w], 9),
    scale: rounded([s.x, s.y, s.z]),
  };
}

/** The fields of `to`, in their saved form, that differ from those of `from`. */
export function changedFields(from: Transform, to: Transform): [name: string, value: Data][] {
  const old = transformData(from);
  return Object.entries(transformData(to)).filter(([name, value]) => !sameData(value, old[name]));
}

/** Converts a transform from world space to the space of `parent`, if there is one. */
function relativeTo(parent: Entity | undefined, world: Transform): Transform {
  if (!parent) return world;
  const outer = parent.worldTransform();
  const { x, y, z } = outer.scale;
  const back = new Transform(new Vec3(), inverse(outer.rotation), new Vec3(1 / x, 1 / y, 1 / z));
  const { rotation, scale } = compose(back, world);
  return x * y * z === 0 ? world : new Transform(toLocal(outer, world.position), rotation, scale);
}

/** In a prefab, the top level is under the root entity. */
function parentAt({ tree }: Editor, { parent }: Placement): Entity | undefined {
  return parent ?? (tree.root instanceof Prefab ? tree.root.root : undefined);
}

/** Adds a new entity, or an instance of the prefab with this name, and selects it. */
export function addEntity(editor: Editor, what: Entity | string, where: Placement): boolean {
  const isNew = what instanceof Entity;
  return editor.change(isNew ? `Create ${what.name}` : `Place ${what}`, (drafts) => {
    const [stage, place] = [stageOf(editor), placeAt(where)];
    const id = isNew ? drafts.add(stage, what, place) : drafts.instantiate(stage, what, place);
    if (where.position) {
      const local = relativeTo(parentAt(editor, where), new Transform(where.position));
      drafts.set(stage, id, "position", transformData(local).position);
    }
    return { document: stage, ids: [id] };
  });
}

/** Reparents or reorders entities, keeping their world transforms. */
export function moveEntities(editor: Editor, entities: readonly Entity[], where: Placement): void {
  editor.change("Move in the hierarchy", (drafts) => {
    const [stage, parent] = [stageOf(editor), parentAt(editor, where)];
    for (const entity of editor.tree.outermost(entities)) {
      const id = idOfObject(entity);
      drafts.move(stage, id, placeAt(where));
      if ((parent ?? null) === entity.parent) continue;
      const local = relativeTo(parent, entity.worldTransform());
      for (const [field, value] of changedFields(entity.transform, local)) {
        drafts.set(stage, id, field, value);
      }
    }
    return { document: stage, ids: entities.map(idOfObject) };
  });
}

export function selectedRootIds(editor: Editor): string[] {
  return editor.tree.outermost(editor.selection).map(idOfObject);
}

export function deleteSelection(editor: Editor): void {
  editor.change("Delete", (drafts) => drafts.remove(stageOf(editor), selectedRootIds(editor)));
}

export function duplicateSelection(editor: Editor): void {
  const { root } = editor.tree;
  if (root instanceof Prefab && editor.selection.includes(root.root)) {
    return editor.fail("A prefab has one root. Duplicate the whole prefab in the Prefabs panel.");
  }
  editor.change("Duplicate", (drafts) => ({
    ids: drafts.duplicate(stageOf(editor), selectedRootIds(editor)),
  }));
}

export function makePrefab(editor: Editor, name: string): void {
  editor.change(`Make prefab ${name}`, (drafts) => ({
    ids: [drafts.createPrefab(stageOf(editor), selectedRootIds(editor), name)],
  }));
}
