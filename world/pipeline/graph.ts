// A pipeline as nodes, ports and connections, with what is wrong with them.
import { addTo, type Fault } from "../../runtime/internal.js";
import { graphFaults } from "./faults.js";

/** The keys of the two nodes that every graph has. No id in a document starts with "/". */
export const SCENE_NODE = "/scene";
export const SCREEN_NODE = "/screen";

export interface PortName {
  /** The node's key. */
  node: string;
  name: string;
}

export interface Port extends PortName {
  kind: "color" | "depth";
  /** Only outputs have these two. */
  format?: string;
  scale?: number;
  /** Set where a connection names it, and the class has no such port or has gone. */
  isMissing?: boolean;
}

export interface GraphNode {
  /** The id of its stage, or `SCENE_NODE` or `SCREEN_NODE`. */
  key: string;
  /** Its class's label, numbered when it is repeated. */
  name: string;
  /** Its class's id and kind, where they are known. */
  type?: string | undefined;
  kind?: string | undefined;
  stage?: object | undefined;
  /** Whether its class has gone, or its stage has left the pipeline. */
  missing?: "class" | "stage" | undefined;
  inputs: Port[];
  outputs: Port[];
  position?: [x: number, y: number] | undefined;
}

export interface GraphConnection {
  from: Port;
  to: Port;
}

export interface GraphFault {
  /** The node's key. */
  node: string;
  port?: Port;
  fault: Fault;
  /** Whether it lies on a path to the screen. Any other changes no picture, and is only a warning. */
  isError: boolean;
}

export interface Graph {
  /** By key: the scene, the stages as listed, and the screen. */
  nodes: Map<string, GraphNode>;
  /** At most one for each input. */
  connections: GraphConnection[];
  faults: GraphFault[];
  /** The keys of the nodes that cannot run. */
  faulty: Set<string>;
}

/** The port through which a chain passes. */
export function firstColor(ports: readonly Port[]): Port | undefined {
  return ports.find(({ kind, isMissing }) => kind === "color" && !isMissing);
}

/** Whether this is the scene's output that is the empty frame. No step draws it. */
export function isBackground({ node, name }: Port): boolean {
  return node === SCENE_NODE && name === "background";
}

/** The keys of the nodes that each node reads. */
function sourcesOf(connections: readonly GraphConnection[]): Map<string, string[]> {
  const sources = new Map<string, string[]>();
  for (const { from, to } of connections) if (!to.isMissing) addTo(sources, to.node, from.node);
  return sources;
}

/** `start` and all that it depends on, each with the node through which it was reached. */
function upstream(sources: Map<string, string[]>, start: string): Map<string, string | undefined> {
  const found = new Map<string, string | undefined>([[start, undefined]]);
  for (const key of found.keys()) {
    for (const source of sources.get(key) ?? []) if (!found.has(source)) found.set(source, key);
  }
  return found;
}

/** The keys of the cycle that a connection closes, in the order of the flow. It is empty if there is none. */
function cycleThrough(sources: Map<string, string[]>, { from, to }: GraphConnection): string[] {
  const found = upstream(sources, from.node);
  const cycle: string[] = [];
  for (let at = found.has(to.node) ? to.node : undefined; at !== undefined; at = found.get(at)) {
    cycle.push(at);
  }
  return cycle;
}

function mismatchOf(nodes: Graph["nodes"], { from, to }: GraphConnection): Fault | undefined {
  if (from.kind === to.kind || from.isMissing || to.isMissing) return undefined;
  const [source, target] = [nodes.get(from.node)!.name, nodes.get(to.node)!.name];
  return graphFaults.mismatchedPorts(target, to.name, to.kind, source, from.name);
}

/** Why an output cannot be connected to an input, in place of what that has now. */
export function connectionFault(
  graph: Graph,
  output: PortName,
  input: PortName,
): Fault | undefined {
  const { nodes } = graph;
  const ends: Port[] = [];
  for (const [side, { node: key, name }] of Object.entries({ output, input })) {
    const node = nodes.get(key);
    if (!node) return graphFaults.noSuchNode(key);
    const port = node[side === "input" ? "inputs" : "outputs"].find((each) => each.name === name);
    const lack = missingFault(node);
    if (lack) return lack;
    if (!port || port.isMissing) return graphFaults.missingPort(node.name, side, name);
    ends.push(port);
  }
  const connection = { from: ends[0]!, to: ends[1]! };
  const cycle = cycleThrough(sourcesOf(graph.connections), connection);
  if (cycle.length > 0) return graphFaults.stageCycle(cycle.map((key) => nodes.get(key)!.name));
  return mismatchOf(nodes, connection);
}

function missingFault({ missing, name, type }: GraphNode): Fault | undefined {
  if (missing === "class") return graphFaults.missingStageClass(name, type!);
  return missing && graphFaults.missingStage(name);
}

/** Completes a graph with its faults. */
export function checkGraph(nodes: Graph["nodes"], connections: GraphConnection[]): Graph {
  const graph: Graph = { nodes, connections, faults: [], faulty: new Set() };
  const sources = sourcesOf(connections);
  const shown = upstream(sources, SCREEN_NODE);
  const given = new Map(connections.map((connection) => [connection.to, connection]));
  const list = (node: string, fault: Fault | undefined, port?: Port, stops = node): void => {
    if (!fault) return;
    graph.faults.push({ node, ...(port && { port }), fault, isError: shown.has(stops) });
    graph.faulty.add(stops);
  };

  const inCycle = new Set<string>();
  for (const node of nodes.values()) {
    const { key, name } = node;
    list(key, missingFault(node));
    for (const input of node.missing ? [] : node.inputs) {
      const connection = given.get(input);
      if (input.isMissing) {
        // The stage does not read it, so it can run.
        const fault = graphFaults.missingPort(name, "input", input.name);
        graph.faults.push({ node: key, port: input, fault, isError: shown.has(key) });
      } else if (!connection) {
        const isScreen = key === SCREEN_NODE;
        const fault = graphFaults.unconnectedInput(name, input.name);
        list(key, isScreen ? graphFaults.noPathToScreen : fault, input);
      } else {
        const { from } = connection;
        const source = nodes.get(from.node)!;
        if (from.isMissing && !source.missing) {
          list(from.node, graphFaults.missingPort(source.name, "output", from.name), from, key);
        }
        list(key, mismatchOf(nodes, connection), input);
        const cycle = inCycle.has(key) ? [] : cycleThrough(sources, connection);
        const names = cycle.map((each) => nodes.get(each)!.name);
        if (cycle.length > 0) list(key, graphFaults.stageCycle(names), input);
        for (const each of cycle) inCycle.add(each);
      }
    }
    if (!shown.has(key) && key !== SCENE_NODE && !node.missing) {
      graph.faults.push({ node: key, fault: graphFaults.unusedStage(name), isError: false });
    }
  }
  for (const key of inCycle) graph.faulty.add(key);
  return graph;
}
