// Operations on the entities of the open scene or prefab. Each is one undo step.
import { Quat, Transform, Vec3 } from "../../../runtime/index.js";
import {
  memo,
  quote,
  refuse,
  sameData,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { Entity, Prefab } from "../../../world/index.js";
import { headOf, isInstance, rowsOf, type Edit } from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import { editorFaults } from "./faults.js";
import { documentOf, idOfObject } from "./live-objects.js";
import { convert, spaceOf, type Converted, type Space } from "./spaces.js";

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

/** A number with four decimals if it is within `noise` of one, and otherwise with nine digits. */
function tidy(value: number, noise: number): number {
  const [short = 0] = rounded([value], 4);
  return Math.abs(value - short) <= noise ? short : Number(value.toPrecision(9));
}

function transformData({ position: p, rotation: r, scale: s }: Transform): DataObject {
  return {
    position: [p.x, p.y, p.z].map((value) => tidy(value, 5e-7)),
    rotation: rounded([r.x, r.y, r.z, r.w], 9),
    scale: [s.x, s.y, s.z].map((value) => tidy(value, 1e-7 * Math.abs(value))),
  };
}

/** The fields of `to`, in their saved form, that differ from those of `from`. */
export function changedFields(from: Transform, to: Transform): [name: string, value: Data][] {
  const old = transformData(from);
  return Object.entries(transformData(to)).filter(([name, value]) => !sameData(value, old[name]));
}

/** How an entity stood in the world. Later edits do not change it. */
export interface Pose {
  name: string;
  own: Transform;
  space: Space;
}

export function posesOf(entities: readonly Entity[]): Pose[] {
  const spaces = new Map<Entity | null, Space>();
  return entities.map(({ name, parent, position: p, rotation: r, scale: s }) => {
    const rotation = new Quat(r.x, r.y, r.z, r.w);
    const own = new Transform(new Vec3(p.x, p.y, p.z), rotation, new Vec3(s.x, s.y, s.z));
    return { name, own, space: memo(spaces, parent, () => spaceOf(parent)) };
  });
}

const LOSSES: Record<NonNullable<Converted["loss"]>, string> = {
  shear: "A parent that is scaled unevenly skews what is turned within it",
  zeroScale: "A parent with a scale of 0 flattens what is in it",
};

/**
 * Stores the transforms with which the entities `ids`, now under `parent`, have their `poses` again.
 * It returns a warning if some cannot.
 */
export function restorePoses(
  edit: Edit,
  stage: string,
  ids: readonly string[],
  poses: readonly Pose[],
  parent: Entity | undefined,
): string | undefined {
  const to = spaceOf(parent);
  const [names, causes] = [[] as string[], new Set<string>()];
  poses.forEach(({ name, own, space }, at) => {
    const { transform, loss } = convert(own, space, to);
    for (const [field, value] of changedFields(own, transform)) {
      edit.store(stage, ids[at]!, field, value);
    }
    if (loss) names.push(quote(name));
    if (loss) causes.add(LOSSES[loss]);
  });
  if (names.length === 0) return undefined;
  const others = names.length > 1 ? ` and ${names.length - 1} more` : "";
  return `The shape of ${names[0]}${others} has changed. ${[...causes].join(". ")}.`;
}

/** In a prefab, the top level is under the root entity. */
export function parentAt({ tree }: Editor, { parent }: Placement): Entity | undefined {
  return parent ?? (tree.root instanceof Prefab ? tree.root.root : undefined);
}

/** Adds a new entity, or an instance of the prefab with this name, and selects it. */
export function addEntity(editor: Editor, what: Entity | string, where: Placement): boolean {
  const isNew = what instanceof Entity;
  return editor.change(isNew ? `Create ${what.name}` : `Place ${what}`, (drafts) => {
    const [stage, place] = [stageOf(editor), placeAt(where)];
    const id = isNew ? drafts.add(stage, what, place) : drafts.instantiate(stage, what, place);
    if (where.position) {
      const to = spaceOf(parentAt(editor, where));
      const { transform } = convert(new Transform(where.position), spaceOf(null), to);
      drafts.set(stage, id, "position", transformData(transform).position);
    }
    return { document: stage, ids: [id] };
  });
}

/** Reparents or reorders entities. They stay as they are in the world, or a notice says why not. */
export function moveEntities(editor: Editor, entities: readonly Entity[], where: Placement): void {
  let warning: string | undefined;
  const isDone = editor.change("Move in the hierarchy", (drafts) => {
    const [stage, parent] = [stageOf(editor), parentAt(editor, where)];
    const moved = editor.tree.outermost(entities);
    const ids = moved.map(idOfObject);
    for (const id of ids) drafts.move(stage, id, placeAt(where));
    warning = drafts.edit((edit) => restorePoses(edit, stage, ids, posesOf(moved), parent));
    return { document: stage, ids: entities.map(idOfObject) };
  });
  if (isDone && warning) editor.fail(warning);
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
