import {
  Builder,
  isPlain,
  Origins,
  refuse,
  type Data,
  type DocumentData,
  type Row,
  type Source,
} from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { WorldState } from "../classes/state.js";
import { finishLoading, type Content } from "../content/content.js";
import { flatten, formerIdsOf } from "../content/expand.js";
import { within } from "../content/files.js";
import { rootOf, rowsOf } from "../content/library.js";
import { closure, localId, renamed } from "../content/references.js";
import { playFaults } from "../play/faults.js";
import type { PrefabTemplate, SpawnOrigin } from "../play/prefab-template.js";
import { spawnOf } from "./ids.js";
import { migrateSave } from "./migrate-save.js";
import { patch } from "./patch.js";

export interface Restored {
  state: WorldState;
  source: Source;
  /** Destroyed objects that authored fields refer to, created only so that a sweep unsets those. */
  gone: object[];
  /** Whether a content patch added this object, so that its `onStart` is still to be called. */
  isNew: (object: object) => boolean;
  warnings: Problem[];
}

function listOf(data: Data | undefined): Data[] {
  return Array.isArray(data) ? data : [];
}

/**
 * The objects of a save game, over today's content.
 * @throws {ReflectError}
 */
export function readSave(content: Content, save: DocumentData, context: unknown): Restored {
  const { registry, shared } = content;
  const head = rootOf(save);
  const scene = head?.document;
  if (save.profile !== "save" || !head || typeof scene !== "string") {
    refuse("", playFaults.notSaveGame);
  }
  if (!content.scenes.includes(scene)) {
    refuse("", playFaults.removedScene(scene));
  }
  const expanded = shared.expander.expand(scene);
  if (expanded.problems.length > 0) throw new ReflectError(within(scene, expanded.problems));

  const supplied = new Map(rowsOf(expanded.document));
  const spawns = new Map<string, PrefabTemplate>();
  const was = new Map(formerIdsOf(expanded.document));
  for (const [id, name] of listOf(head.spawned).map(listOf) as string[][]) {
    const template = content.findTemplate(name!);
    if (!template || typeof id !== "string") continue;
    spawns.set(id, template);
    for (const entry of template.rows(id)) supplied.set(...entry);
    for (const [old, now] of template.was) was.set(`${id}/${old}`, `${id}/${now}`);
  }
  const today = (id: string): string => (supplied.has(id) ? id : (was.get(id) ?? id));

  const sceneRow = (id: string): Row | undefined => supplied.get(today(id));
  const { migrated, warnings, sceneRows } = migrateSave(shared.expander.library, save, sceneRow);
  for (const [id, row] of sceneRows) supplied.set(today(id), row);
  const destroyed = new Set((listOf(head.destroyed) as string[]).map(today));
  // Only a damaged save lists the scene as destroyed, and a world cannot do without its scene.
  for (const each of [head.scene, expanded.document.root]) destroyed.delete(localId(each) ?? "");
  const state = migrated.objects.map((row) => {
    const moved = was.size > 0 ? { ...renamed(row, today), $id: today(row.$id) } : row;
    return flatten(moved, scene);
  });
  const { rows, saved, ...patched } = patch(registry, state, supplied, destroyed);
  const root = { ...rows.get(head.$id)!, spawned: [], destroyed: [], held: [] } as Row;
  // The scene may have been made anew under its old name.
  if (!isPlain(root.scene) || !rows.has(localId(root.scene)!)) root.scene = expanded.document.root;
  rows.set(root.$id, root);

  const types = [...new Set(spawns.values())].map((template) => template.header.types);
  const document: DocumentData = {
    reflectory: save.reflectory,
    profile: "save",
    types: Object.assign({}, ...types, expanded.document.types, migrated.types),
    root: save.root,
    objects: [...closure([root.$id], (id) => rows.get(id)).values()],
  };
  // The root's class is checked before anything with side effects is built.
  if (Array.isArray(save.root) || registry.find(head.$type) !== registry.of(new WorldState())) {
    refuse("", playFaults.notSaveGame);
  }
  const builder = new Builder(registry, context);
  const objects = builder.guard(() => shared.build(document, builder, destroyed));
  const gone: object[] = [];
  for (const slot of objects.table.reached) {
    const template = spawns.size > 0 ? spawns.get(spawnOf(slot.id) ?? "") : undefined;
    if (template) (slot as SpawnOrigin).template = template;
    if (destroyed.has(slot.id) && !objects.fixed.has(slot.id)) gone.push(slot.target);
  }
  const due = objects.due.filter(([self]) => !destroyed.has(Origins.get(self)?.id ?? ""));
  finishLoading(registry, [{ ...objects, due }], builder);
  return {
    state: objects.root as WorldState,
    source: objects.table.source,
    gone,
    isNew: (object) => !saved.has(Origins.get(object)?.id ?? ""),
    warnings: [...warnings, ...patched.warnings, ...objects.warnings],
  };
}
