// Reads a pipeline's graph: from its objects for a game, and from its document for the tools.
import type { Registry } from "../../runtime/index.js";
import {
  inWords,
  Link,
  liveData,
  memo,
  Origins,
  portsOf,
  refuse,
  UnknownObject,
  type Data,
  type DataObject,
  type Ports,
  type Row,
} from "../../runtime/internal.js";
import { editFaults } from "../authoring/faults.js";
import type { Pipeline } from "../classes/documents.js";
import type { Expander } from "../content/expand.js";
import { idOf, isReference, type Reference } from "../content/references.js";
import {
  checkGraph,
  firstColor,
  SCENE_NODE,
  SCREEN_NODE,
  type Graph,
  type GraphNode,
  type Port,
} from "./graph.js";

export const PIPELINE = "reflectory:Pipeline";
export const CONNECTION = "reflectory:Connection";
export const NODE_POSITION = "reflectory:NodePosition";

/** What a connection's port is prefixed with where it is the scene's or the screen's. */
export const PREFIXES: ReadonlyMap<string, string> = new Map([
  [SCENE_NODE, "scene."],
  [SCREEN_NODE, "screen."],
]);

const SCENE_PORTS: Required<Ports> = {
  inputs: {},
  outputs: { color: {}, depth: { kind: "depth" }, background: {} },
};

type Stage = Pick<GraphNode, "key" | "type" | "stage">;

/** A saved connection, with its ends as ports. */
export interface Wire {
  row: DataObject;
  from: Port | undefined;
  to: Port;
}

export interface WiredGraph extends Graph {
  /** Every saved connection, also those that another for the same input hides. */
  wires: Wire[];
  /** The one that holds, by input. */
  chosen: Map<Port, Wire>;
}

export interface StoredGraph extends WiredGraph {
  /** What leads to each stage, by its key. */
  references: Map<string, Reference>;
  /** The rows of the saved positions, by the node's key. The last one holds. */
  positions: Map<string, Row[]>;
}

export function isStageKind(kind: string | undefined): boolean {
  return kind === "renderMethod" || kind === "postProcess";
}

/** A stage's key is its id, with its document if that is not the pipeline's. */
function keyOf(document: string | undefined, id: string, home: string | undefined): string {
  return document === home ? id : `${document}#${id}`;
}

class GraphReader {
  readonly #nodes = new Map<string, GraphNode>();
  /** Ports by their side, node and name, former names too. */
  readonly #ports = new Map<string, Port>();
  readonly #counts = new Map<string, number>();

  constructor(
    private readonly registry: Registry,
    private readonly stageOf: (reference: Data | undefined) => Stage | undefined,
  ) {}

  read(stages: Stage[], rows: DataObject[]): WiredGraph {
    const scene = this.#add({ key: SCENE_NODE }, "Scene", SCENE_PORTS);
    const screen = this.#add({ key: SCREEN_NODE }, "Screen", {
      inputs: { frame: {} },
      outputs: {},
    });
    const listed = stages.map((stage, index) => {
      const key = this.#nodes.has(stage.key) ? `/${index}` : stage.key;
      return this.#addStage({ ...stage, key }, true);
    });
    const wires = rows.flatMap((row): Wire[] => {
      const to = this.#port("inputs", row.to, row.input);
      return to ? [{ row, from: this.#port("outputs", row.from, row.output), to }] : [];
    });
    const chosen = new Map<Port, Wire>();
    for (const wire of wires) {
      if (!wire.row.fromChain || !chosen.has(wire.to)) chosen.set(wire.to, wire);
    }
    const given = new Map([...chosen].map(([to, { from }]) => [to, from]));

    // The stages that no connection names are a chain before the screen. Without connections, that is all.
    const named = new Set(wires.flatMap(({ from, to }) => [from?.node, to.node]));
    const drawsScene = listed.some(({ kind }) => kind === "renderMethod");
    const end = screen.inputs[0]!;
    let last = rows.length > 0 ? given.get(end) : scene.outputs[drawsScene ? 2 : 0];
    for (const { key, inputs, outputs } of listed) {
      const [input, output] = [firstColor(inputs), firstColor(outputs)];
      if (named.has(key) || !output || (!input && rows.length > 0)) continue;
      if (input) given.set(input, last);
      last = output;
    }
    given.set(end, last);

    const nodes = this.#nodes;
    nodes.delete(SCREEN_NODE);
    nodes.set(SCREEN_NODE, screen);
    for (const node of nodes.values()) {
      node.inputs = node.inputs.filter((port) => !port.isMissing || given.get(port));
    }
    const connections = [...given].flatMap(([to, from]) =>
      from && nodes.get(to.node)!.inputs.includes(to) ? [{ from, to }] : [],
    );
    return { ...checkGraph(nodes, connections), wires, chosen };
  }

  #addStage(stage: Stage, isListed: boolean): GraphNode {
    const { type = "" } = stage;
    const binding = this.registry.find(type);
    const label = binding?.label ?? inWords((binding?.id ?? type).replace(/^.*:/, "") || "Stage");
    const node = this.#add(stage, label, portsOf(binding));
    node.kind = binding?.kind;
    // A game may add a stage of a class that only it can build.
    const exists = binding?.create ?? (stage.stage && this.registry.of(stage.stage));
    if (type && !exists) Object.assign(node, { missing: "class", stage: undefined });
    else if (!isListed) node.missing = "stage";
    return node;
  }

  #add(stage: Stage, label: string, ports: Required<Ports>): GraphNode {
    const count = (this.#counts.get(label) ?? 0) + 1;
    this.#counts.set(label, count);
    const name = count > 1 ? `${label} ${count}` : label;
    const node: GraphNode = { ...stage, name, inputs: [], outputs: [] };
    for (const side of ["inputs", "outputs"] as const) {
      for (const [key, declared] of Object.entries<NonNullable<Ports["outputs"]>[string]>(
        ports[side],
      )) {
        const { kind = "color", was = [], scale = 1 } = declared;
        const { format = kind === "color" ? "rgba16f" : "depth24" } = declared;
        const port = {
          node: node.key,
          name: key,
          kind,
          ...(side === "outputs" && { format, scale }),
        };
        node[side].push(port);
        for (const each of [key, was].flat()) this.#ports.set(`${side}.${each} ${node.key}`, port);
      }
    }
    this.#nodes.set(node.key, node);
    return node;
  }

  /** The port at one end of a saved connection. One that has gone is added to its node, unless it is a retired input. */
  #port(side: "inputs" | "outputs", target: Data | undefined, saved: Data = ""): Port | undefined {
    const stage = this.stageOf(target);
    const key = stage?.key ?? (side === "inputs" ? SCREEN_NODE : SCENE_NODE);
    const prefix = PREFIXES.get(key) ?? "";
    if (typeof saved !== "string" || saved === "" || !saved.startsWith(prefix)) return undefined;
    const node = this.#nodes.get(key) ?? this.#addStage(stage!, false);
    const name = saved.slice(prefix.length);
    const id = `${side}.${name} ${key}`;
    if (!this.#ports.has(id)) {
      const port: Port = { node: key, name, kind: "color", isMissing: true };
      this.#ports.set(id, port);
      const retired = this.registry.find(node.type ?? "")?.retired;
      if (side === "outputs" || !retired?.includes(`inputs.${name}`)) node[side].push(port);
    }
    return this.#ports.get(id);
  }
}

/** The graph of a game's pipeline as it is now. It has no positions. */
export function liveGraph(registry: Registry, pipeline: Pipeline | null): Graph {
  const home = Origins.get(pipeline)?.source.name;
  const known = new Map<object, Stage>();
  const describe = (target: object): Stage =>
    memo(known, target, () => {
      const { id, source } = Origins.get(target) ?? {};
      const key = id === undefined ? `/new/${known.size}` : keyOf(source!.name, id, home);
      if (target instanceof UnknownObject) return { key, type: target.type };
      return { key, type: registry.of(target)?.id, stage: target };
    });
  const reader = new GraphReader(registry, (link) =>
    link instanceof Link ? describe(link.target) : undefined,
  );
  // Live data still has the references to objects whose class has gone.
  const rows = pipeline?.connections.map((connection) => liveData(registry, connection));
  return reader.read(pipeline?.stages.map(describe) ?? [], rows ?? []);
}

/**
 * The graph of the pipeline `id` in a document, which may be a variant. `objectOf` gives the nodes their `stage`.
 * @throws {ReflectError} if there is no such object, or the document cannot be expanded.
 */
export function storedGraph(
  expander: Expander,
  document: string,
  id: string,
  objectOf?: (document: string, id: string) => object | undefined,
): StoredGraph {
  const { registry, documents } = expander.library;
  const pipeline = expander.row(document, id) ?? refuse(document, editFaults.noSuchObject(id));
  const rowOf = (reference: Reference): Row | undefined => {
    const { $document = document } = reference;
    return documents.has($document) ? expander.row($document, idOf(reference)) : undefined;
  };
  const itemsOf = (list: Data | undefined): Reference[] =>
    Array.isArray(list) ? list.filter(isReference) : [];
  const references = new Map<string, Reference>();
  const stageOf = (reference: Data | undefined): Stage | undefined => {
    if (!isReference(reference)) return undefined;
    const [home, own] = [reference.$document ?? document, idOf(reference)];
    const key = keyOf(home, own, document);
    references.set(key, reference);
    return { key, type: rowOf(reference)?.$type, stage: objectOf?.(home, own) };
  };
  const stages = itemsOf(pipeline.stages)
    .map((reference) => stageOf(reference)!)
    .filter(({ type }) => type !== undefined && !registry.isRetired(type));
  const rows = itemsOf(pipeline.connections).flatMap((reference) => rowOf(reference) ?? []);
  const graph = new GraphReader(registry, stageOf).read(stages, rows);

  const positions = new Map<string, Row[]>();
  for (const row of itemsOf(pipeline.positions).flatMap((reference) => rowOf(reference) ?? [])) {
    const key = stageOf(row.stage)?.key ?? `/${String(row.node)}`;
    memo(positions, key, () => []).push(row);
    const [x, y] = Array.isArray(row.position) ? row.position : [];
    const node = graph.nodes.get(key);
    if (node) node.position = [Number(x) || 0, Number(y) || 0];
  }
  return { ...graph, references, positions };
}
