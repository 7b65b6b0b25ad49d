// Edits to the graph of the pipeline `id` in the document `name`. In a variant they become overrides.
import { refuse, sameData, type Data, type DataObject } from "../../runtime/internal.js";
import type { Edit, Fragment } from "../authoring/edit.js";
import { attach, remove } from "../authoring/structure.js";
import { fragmentOf } from "../authoring/values.js";
import { Expander } from "../content/expand.js";
import { idOf, referenceTo } from "../content/references.js";
import { graphFaults } from "./faults.js";
import { connectionFault, type GraphNode, type Port, type PortName } from "./graph.js";
import {
  CONNECTION,
  isStageKind,
  NODE_POSITION,
  PREFIXES,
  storedGraph,
  type StoredGraph,
} from "./read.js";

type Position = readonly [x: number, y: number];

class GraphEdit {
  readonly graph: StoredGraph;

  constructor(
    private readonly edit: Edit,
    private readonly name: string,
    private readonly id: string,
  ) {
    // An earlier part of the same edit may have changed the graph.
    edit.draft(name);
    this.graph = storedGraph(new Expander(edit.finish()), name, id);
  }

  node(key: string): GraphNode {
    return this.graph.nodes.get(key) ?? refuse(this.name, graphFaults.noSuchNode(key));
  }

  /** Saves each connection that only the order of the stages gives, but for the one to `except`. */
  writeChain(except?: PortName): void {
    const { connections, chosen } = this.graph;
    for (const { from, to } of connections) {
      const saved = chosen.get(to);
      if (saved?.from === from || (to.node === except?.node && to.name === except.name)) continue;
      this.wire(from, to, !saved);
    }
  }

  wire(from: PortName | undefined, to: PortName, fromChain = false): void {
    const [source, output] = from ? this.#end(from) : [null, ""];
    const [target, input] = this.#end(to);
    const values = { from: source, output, to: target, input, fromChain };
    const saved = this.#savedFor(to);
    if (saved) this.#store(saved, { from: source, output, fromChain });
    else this.#add("connections", CONNECTION, `${this.#prefix(to.node)}.in.${to.name}`, values);
  }

  place(key: string, position: Position): void {
    const saved = this.graph.positions.get(key)?.at(-1);
    if (saved) return this.#store(saved, { position: [...position] });
    const node = PREFIXES.has(key) ? key.slice(1) : "stage";
    const values = { node, stage: this.#reference(key), position: [...position] };
    this.#add("positions", NODE_POSITION, `${this.#prefix(key)}.position`, values);
  }

  #savedFor({ node, name }: PortName): DataObject | undefined {
    const port = this.graph.nodes.get(node)?.inputs.find((each) => each.name === name);
    return port && this.graph.chosen.get(port)?.row;
  }

  #end({ node, name }: PortName): [Data, string] {
    return [this.#reference(node), (PREFIXES.get(node) ?? "") + name];
  }

  #reference(key: string): Data {
    if (PREFIXES.has(key)) return null;
    const reference =
      this.graph.references.get(key) ??
      refuse(this.name, graphFaults.repeatedStage(this.node(key).name));
    return referenceTo(idOf(reference), reference.$document);
  }

  #prefix(key: string): string {
    return PREFIXES.has(key) ? this.id + key : key;
  }

  #store(row: DataObject, values: DataObject): void {
    // An output is one thing with its stage, so a variant overrides both or neither.
    const changed = Object.entries(values).filter(
      ([field, value]) => field !== "fromChain" || !sameData(row[field] ?? false, value),
    );
    for (const [field, value] of changed) this.edit.store(this.name, String(row.$id), field, value);
  }

  /** A row's id says what it is for, so that two branches that add it add the same row. */
  #add(field: string, $type: string, purpose: string, values: DataObject): void {
    const { edit, name } = this;
    const { rows } = edit.draft(name);
    const wanted = purpose.replaceAll("/", ".");
    const $id = rows.has(wanted) ? edit.newId() : wanted;
    rows.set($id, { $id, $type, ...values });
    attach(edit, name, [$id], $type, { owner: this.id, field });
  }
}

/** Adds a stage of a class with nothing connected to it, and gives its key. */
export function addNode(
  edit: Edit,
  name: string,
  id: string,
  type: string,
  position: Position,
): string {
  const binding = edit.registry.find(type);
  if (!binding?.create || !isStageKind(binding.kind)) refuse(name, graphFaults.notStageClass(type));
  new GraphEdit(edit, name, id).writeChain();
  // A class with side effects is not built here. Its fields are left out, and so have their defaults.
  const bare = (): Fragment => {
    const $id = edit.newId();
    return { top: [$id], rows: [{ $id, $type: binding.id }], types: {} };
  };
  const fragment = binding.sideEffects ? bare() : fragmentOf(edit, binding.create(), name);
  const key = fragment.top[0]!;
  edit.draft(name).include(fragment);
  attach(edit, name, [key], binding.id, { owner: id, field: "stages" });
  const after = new GraphEdit(edit, name, id);
  // A stage that no connection names would join the chain.
  for (const input of after.node(key).inputs) after.wire(undefined, input);
  after.place(key, position);
  return key;
}

/** Removes stages with their connections and positions. A chain closes over the gap, and a graph does not. */
export function removeNodes(edit: Edit, name: string, id: string, keys: readonly string[]): void {
  const before = new GraphEdit(edit, name, id);
  for (const key of keys) {
    const node = before.node(key);
    if (PREFIXES.has(key)) refuse(name, graphFaults.builtInNode(node.name));
  }
  if (before.graph.wires.length > 0) before.writeChain();
  const change = new GraphEdit(edit, name, id);
  const { wires, chosen, positions, nodes } = change.graph;
  const isGone = (port: Port | undefined): boolean => keys.includes(port?.node ?? "");
  const rows = wires.filter(
    (wire) =>
      isGone(wire.to) || (isGone(wire.from) && (wire.to.isMissing || chosen.get(wire.to) !== wire)),
  );
  for (const wire of wires) {
    if (isGone(wire.from) && !rows.includes(wire)) change.wire(undefined, wire.to);
  }
  const owned = [...rows.map(({ row }) => row), ...keys.flatMap((key) => positions.get(key) ?? [])];
  const stages = keys.filter((key) => nodes.get(key)!.missing !== "stage");
  remove(edit, name, [...owned.map(({ $id }) => String($id)), ...stages]);
}

/** The keys of the stages that a pipeline lists. */
function listedIn({ nodes }: StoredGraph): string[] {
  return [...nodes.values()].flatMap(({ key, missing }) =>
    PREFIXES.has(key) || missing === "stage" ? [] : key,
  );
}

/** Gives a new stage the position of the one that it replaces, and the connections of each port that both have. */
function takeOver(change: GraphEdit, before: StoredGraph, old: string, key: string): void {
  const { inputs, outputs } = change.node(key);
  const { position, inputs: oldInputs } = before.nodes.get(old)!;
  const twinOf = ({ name, kind }: Port, ports: Port[]): Port | undefined =>
    ports.find((port) => port.name === name && port.kind === kind);
  if (position) change.place(key, position);
  // In a chain, the stage's place in the list connects it.
  if (!change.graph.nodes.has(old)) return;
  for (const input of inputs) {
    const twin = twinOf(input, oldInputs);
    change.wire(twin && before.chosen.get(twin)?.from, input);
  }
  for (const { from, to } of before.chosen.values()) {
    const twin = from?.node === old && twinOf(from, outputs);
    if (twin) change.wire(twin, to);
  }
}

/** Runs `store`, which writes the list of stages, and leaves no connection or position of a stage that left it. */
export function changeStages(edit: Edit, name: string, id: string, store: () => void): void {
  const before = new GraphEdit(edit, name, id).graph;
  store();
  const change = new GraphEdit(edit, name, id);
  const [old, now] = [listedIn(before), listedIn(change.graph)];
  const gone = old.filter((key) => !now.includes(key));
  const added = now.filter((key) => !old.includes(key));
  if (gone.length === 1 && added.length === 1) takeOver(change, before, gone[0]!, added[0]!);
  const { nodes, positions } = new GraphEdit(edit, name, id).graph;
  const connected = gone.filter((key) => nodes.has(key));
  const placed = gone.flatMap((key) => (nodes.has(key) ? [] : (positions.get(key) ?? [])));
  if (connected.length > 0) removeNodes(edit, name, id, connected);
  remove(
    edit,
    name,
    placed.map(({ $id }) => $id),
  );
}

/** Gives an input an output, in place of the one that it had. It refuses what `connectionFault` names. */
export function connect(edit: Edit, name: string, id: string, from: PortName, to: PortName): void {
  const change = new GraphEdit(edit, name, id);
  const fault = connectionFault(change.graph, from, to);
  if (fault) refuse(name, fault);
  change.writeChain(to);
  change.wire(from, to);
}

/** Leaves an input without a connection. */
export function disconnect(edit: Edit, name: string, id: string, to: PortName): void {
  const change = new GraphEdit(edit, name, id);
  const node = change.node(to.node);
  const port =
    node.inputs.find((each) => each.name === to.name) ??
    refuse(name, graphFaults.missingPort(node.name, "input", to.name));
  change.writeChain(to);
  if (!port.isMissing) return change.wire(undefined, to);
  const stale = change.graph.wires.filter((wire) => wire.to === port);
  remove(
    edit,
    name,
    stale.map(({ row }) => String(row.$id)),
  );
}

/** Gives nodes positions, by their keys. A chain stays a chain. */
export function moveNodes(
  edit: Edit,
  name: string,
  id: string,
  positions: Iterable<readonly [key: string, position: Position]>,
): void {
  const change = new GraphEdit(edit, name, id);
  for (const [key, position] of new Map(positions)) {
    if (!sameData(change.node(key).position, [...position])) change.place(key, position);
  }
}
