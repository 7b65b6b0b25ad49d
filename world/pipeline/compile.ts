// Turns a graph into the steps of a frame.
import {
  firstColor,
  SCENE_NODE,
  SCREEN_NODE,
  type Graph,
  type GraphNode,
  type Port,
} from "./graph.js";

export interface Step {
  node: GraphNode;
  /** The output that each of the node's inputs reads, by the input's name. */
  inputs: Map<string, Port>;
}

export interface Plan {
  /** Each after all that it reads. The scene is a step only if its colour or depth is read. */
  steps: Step[];
  /** The output that the screen shows. */
  screen: Port;
  /** How often each output is read, by the steps and the screen. After the last read its target is free. */
  reads: Map<Port, number>;
}

/** An output, or what stands in for it. `without` has the faulty nodes that were left out on the way to it. */
interface Source {
  port: Port;
  without: ReadonlySet<GraphNode>;
}

/** What became of a node: it runs with these inputs, or it is left out and passes on its first colour. */
type Fate = Pick<Source, "without"> & ({ inputs: Step["inputs"] } | { passes: Port });

/**
 * Orders the nodes that reach the screen, or all of them. A faulty node is left out, and so is one that
 * would mix the branch of a faulty node into its first colour input.
 */
export function compile(graph: Graph, wanted: "shown" | "all" = "shown"): Plan {
  const plan = order(graph, wanted, false);
  const drawsScene = ({ node }: Step): boolean =>
    node.key === SCENE_NODE || node.kind === "renderMethod";
  // If what was left out would have drawn the scene, the scene takes its place.
  return graph.faulty.size === 0 || plan.steps.some(drawsScene) ? plan : order(graph, wanted, true);
}

function order(graph: Graph, wanted: "shown" | "all", replacesBackground: boolean): Plan {
  const { nodes, faulty } = graph;
  const [color, depth, background] = nodes.get(SCENE_NODE)!.outputs as [Port, Port, Port];
  const given = new Map(graph.connections.map(({ from, to }) => [to, from]));
  const fates = new Map<GraphNode, Fate>();

  const sourceOf = (input: Port | undefined): Source => {
    const from = input && given.get(input);
    const fallback = input?.kind === "depth" ? depth : color;
    if (!from || (from.kind !== input.kind && !from.isMissing)) {
      return { port: fallback, without: new Set() };
    }
    const fate = fateOf(nodes.get(from.node)!);
    const { without } = fate;
    if ("passes" in fate) return { port: fallback === color ? fate.passes : depth, without };
    const isLost = from.isMissing || (from === background && replacesBackground);
    return { port: isLost ? fallback : from, without };
  };
  const fateOf = (node: GraphNode): Fate => {
    const known = fates.get(node);
    if (known) return known;
    // A cycle finds this.
    fates.set(node, { passes: color, without: new Set([node]) });
    const inputs = node.inputs.filter(({ isMissing }) => !isMissing);
    // The ports of a class that has gone are known from its connections alone.
    const connected = node.inputs.find((input) => given.get(input)?.kind === "color");
    const main = sourceOf(node.missing === "class" ? connected : firstColor(inputs));
    const sources = faulty.has(node.key) ? undefined : inputs.map(sourceOf);
    const isWhole = ({ without }: Source): boolean =>
      [...without].every((each) => main.without.has(each));
    const fate: Fate = sources?.every(isWhole)
      ? {
          inputs: new Map(inputs.map(({ name }, at) => [name, sources[at]!.port])),
          without: main.without,
        }
      : { passes: main.port, without: new Set([...main.without, node]) };
    fates.set(node, fate);
    return fate;
  };

  const screen = sourceOf(nodes.get(SCREEN_NODE)!.inputs[0]).port;
  const plan: Plan = { steps: [], screen, reads: new Map() };
  const placed = new Set<GraphNode>();
  const place = (node: GraphNode): void => {
    const fate = fateOf(node);
    if (placed.has(node) || !("inputs" in fate)) return;
    placed.add(node);
    for (const port of fate.inputs.values()) read(port);
    plan.steps.push({ node, inputs: fate.inputs });
  };
  const read = (port: Port): void => {
    plan.reads.set(port, (plan.reads.get(port) ?? 0) + 1);
    if (port !== background) place(nodes.get(port.node)!);
  };
  read(screen);
  for (const node of wanted === "all" ? nodes.values() : []) {
    if (node.key !== SCREEN_NODE) place(node);
    for (const port of node.outputs) plan.reads.set(port, plan.reads.get(port) ?? 0);
  }
  return plan;
}
