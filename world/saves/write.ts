import {
  describeValue,
  expected,
  Origins,
  refuse,
  writeDocument,
  type Data,
  type DocumentData,
  type Origin,
} from "../../runtime/internal.js";
import type { SavedVariable } from "../classes/state.js";
import { fixedIds } from "../content/freeze.js";
import { rowsOf } from "../content/library.js";
import { withoutConstants, withoutEditorOnly } from "../content/profiles.js";
import { closure } from "../content/references.js";
import { ContentSink } from "../content/sink.js";
import { playFaults } from "../play/faults.js";
import type { PrefabTemplate, SpawnOrigin } from "../play/prefab-template.js";
import type { World } from "../play/world.js";
import { CREATED_PREFIX, spawnOf } from "./ids.js";

/** Writes objects of the content as references, and gives other objects their ids in the world. */
class SaveSink extends ContentSink {
  readonly spawns = new Map<string, PrefabTemplate>();
  /** The ids of the scene's definitions, and of what those own. */
  readonly fixed: Set<string>;

  constructor(private readonly world: World) {
    super(world.tree.registry, world.tree.state, {});
    this.fixed = fixedIds(this.registry, world.authored);
  }

  override refer(target: object): Data {
    const origin = Origins.get(target);
    if (origin?.source === this.world.source && this.fixed.has(origin.id)) {
      return { $ref: origin.id, $document: this.world.name };
    }
    const binding = this.registry.of(target);
    if (binding?.kind === "definition" && !(origin && this.isForeign(target, origin))) {
      refuse(binding.id, playFaults.unsavedDefinition(binding.id));
    }
    return super.refer(target);
  }

  protected override isForeign(target: object, { id, source: { name } }: Origin): boolean {
    const { shared } = this.world.game.content;
    return name !== undefined && shared.resolve({ document: name, id }) === target;
  }

  override ids(): string[] {
    return this.members.map((member, place) => {
      const origin: SpawnOrigin | undefined = Origins.get(member);
      if (origin?.source !== this.world.source || origin.id.startsWith(CREATED_PREFIX)) {
        return `${CREATED_PREFIX}${place}`;
      }
      if (origin.template) this.spawns.set(spawnOf(origin.id)!, origin.template);
      return origin.id;
    });
  }

  override enrol(): void {}
}

function savedVariable([name, value]: [string, unknown]): [string, SavedVariable] {
  const type = typeof value;
  if (type === "boolean" || type === "number" || type === "string") {
    return [name, { type, value } as SavedVariable];
  }
  const fault = expected("true, false, a number or text", describeValue(value));
  return refuse(["variables", String(name)], fault);
}

/** A world as a document of the profile "save". */
export function writeSave(world: World): DocumentData {
  const { tree, game } = world;
  const { registry, state } = tree;
  tree.sweep();
  for (const { spawnedBy } of tree.index.entities) spawnedBy?.assignIds();
  const sink = new SaveSink(world);
  let whole: DocumentData;
  try {
    state.variables = new Map([...game.variables].map(savedVariable));
    whole = writeDocument(sink, state);
  } finally {
    state.variables = new Map();
  }

  const supplied = new Map(rowsOf(world.authored));
  for (const [id, template] of sink.spawns)
    for (const entry of template.rows(id)) supplied.set(...entry);
  const built = new Map(whole.objects.map((row) => [row.$id, withoutEditorOnly(registry, row)]));
  const rows = closure([`${CREATED_PREFIX}0`], (id) => built.get(id));
  for (const [id, row] of rows) rows.set(id, withoutConstants(registry, row, supplied.get(id)));
  const root = rows.get(`${CREATED_PREFIX}0`)!;
  const reached = closure([root.$id], (id) => rows.get(id));
  root.spawned = [...sink.spawns].map(([id, { name }]) => [id, name]);
  root.destroyed = [...supplied.keys()].filter((id) => !built.has(id) && !sink.fixed.has(id));
  root.held = [...rows.keys()].filter((id) => !reached.has(id)).map(($ref) => ({ $ref }));
  const objects = [...built.keys()].flatMap((id) => rows.get(id) ?? []);
  return { ...whole, profile: "save", objects };
}
