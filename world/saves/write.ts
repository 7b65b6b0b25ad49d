import {
  describeValue,
  DocumentSink,
  expected,
  Origins,
  refuse,
  writeDocument,
  type Data,
  type DocumentData,
  type Origin,
} from "../../runtime/internal.js";
import type { SavedVariable } from "../classes/state.js";
import { withoutConstants, withoutEditorOnly } from "../content/profiles.js";
import { closure, localIdsIn } from "../content/references.js";
import { playFaults } from "../play/faults.js";
import type { PrefabTemplate, SpawnOrigin } from "../play/prefab-template.js";
import type { World } from "../play/world.js";
import { CREATED_PREFIX, spawnOf } from "./supply.js";

/** Writes objects of the content as references, and gives other objects their ids in the world. */
class SaveSink extends DocumentSink {
  readonly spawns = new Map<string, PrefabTemplate>();

  constructor(private readonly world: World) {
    super(world.tree.registry, world.tree.state, {});
  }

  override refer(target: object): Data {
    const { source, fixed } = this.world.supply;
    const origin = Origins.get(target);
    if (origin?.source === source && fixed.has(origin.id)) {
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
      if (origin?.source !== this.world.supply.source || origin.id.startsWith(CREATED_PREFIX)) {
        return `${CREATED_PREFIX}${place}`;
      }
      if (origin.template) this.spawns.set(spawnOf(origin.id)!, origin.template);
      return origin.id;
    });
  }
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
  const { tree, supply, game } = world;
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

  const supplied = new Map(supply.rows);
  for (const [id, template] of sink.spawns)
    for (const entry of template.rows(id)) supplied.set(...entry);
  const built = new Map(whole.objects.map((row) => [row.$id, withoutEditorOnly(registry, row)]));
  const rows = closure([`${CREATED_PREFIX}0`], (id) => built.get(id), localIdsIn);
  for (const [id, row] of rows) rows.set(id, withoutConstants(registry, row, supplied.get(id)));
  const root = rows.get(`${CREATED_PREFIX}0`)!;
  const reached = closure([root.$id], (id) => rows.get(id), localIdsIn);
  root.spawned = [...sink.spawns].map(([id, { name }]) => [id, name]);
  root.destroyed = [...supplied.keys()].filter((id) => !built.has(id) && !supply.fixed.has(id));
  root.held = [...rows.keys()].filter((id) => !reached.has(id)).map(($ref) => ({ $ref }));
  const objects = [...built.keys()].flatMap((id) => rows.get(id) ?? []);
  return { ...whole, profile: "save", objects };
}
