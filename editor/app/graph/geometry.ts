// Where nodes and ports are. Their sizes follow from their ports, so nothing is measured.
import { Graph as LayoutGraph, layout } from "@dagrejs/dagre";
import { getOverlappingArea, type Rect, type XYPosition } from "@xyflow/system";
import {
  SCENE_NODE,
  SCREEN_NODE,
  type Graph,
  type GraphNode,
  type Port,
} from "../../../world/pipeline/internal.js";
import { NODE } from "../styles/graph.js";

export type Positions = Map<string, XYPosition>;

export function sizeOf({ inputs, outputs }: GraphNode): { width: number; height: number } {
  const rows = Math.max(inputs.length, outputs.length);
  return { width: NODE.width, height: NODE.title + rows * NODE.row + NODE.preview };
}

/** The middle of a port's dot, from its node's corner. */
export function offsetOf({ inputs, outputs }: GraphNode, port: Port): XYPosition {
  const isInput = inputs.includes(port);
  const row = (isInput ? inputs : outputs).indexOf(port);
  return { x: isInput ? 0 : NODE.width, y: NODE.title + (row + 0.5) * NODE.row };
}

/** Positions for all nodes, in columns from the scene to the screen. */
export function layOut({ nodes, connections }: Graph): Positions {
  // Dagre keeps its nodes in plain objects, so it is given numbers and not the keys.
  const numbers = new Map([...nodes.keys()].map((key, index) => [key, String(index)]));
  const graph = new LayoutGraph().setGraph({
    rankdir: "LR",
    nodesep: NODE.gap,
    ranksep: 2 * NODE.gap,
  });
  for (const [key, node] of nodes) graph.setNode(numbers.get(key)!, sizeOf(node));
  for (const { from, to } of connections) {
    graph.setEdge(numbers.get(from.node)!, numbers.get(to.node)!, {});
  }
  // Stages without a connection go in a row, as a chain would. In one column they would shrink the view.
  const loose = [...nodes.keys()].filter(
    (key) => !connections.some(({ from, to }) => from.node === key || to.node === key),
  );
  const row = [...new Set([SCENE_NODE, ...loose])].map((key) => numbers.get(key)!);
  for (let at = 1; at < row.length; at++) graph.setEdge(row[at - 1]!, row[at]!, {});
  // The screen comes last, also after the branches that do not reach it yet.
  const screen = numbers.get(SCREEN_NODE)!;
  for (const end of graph.sinks()) if (end !== screen) graph.setEdge(end, screen, {});
  layout(graph);
  const positions: Positions = new Map();
  for (const [key, number] of numbers) {
    const { x, y, width, height } = graph.node(number) as Rect;
    positions.set(key, { x: Math.round(x - width / 2), y: Math.round(y - height / 2) });
  }
  return positions;
}

export function boxesOf({ nodes }: Graph, positions: Positions): Rect[] {
  return [...positions].map(([key, position]) => ({ ...position, ...sizeOf(nodes.get(key)!) }));
}

/** `box`, or the nearest place below it, or to its right, where it covers none of the others. */
function freePlace(box: Rect, others: readonly Rect[], side: "below" | "right"): XYPosition {
  const covered = others.find((other) => getOverlappingArea(box, other) > 0);
  if (!covered) return { x: box.x, y: box.y };
  const next =
    side === "below"
      ? { y: covered.y + covered.height + NODE.gap }
      : { x: covered.x + covered.width + 2 * NODE.gap };
  return freePlace({ ...box, ...next }, others, side);
}

/** A free place for a new node, from the middle of `view` along its longer side. */
export function placeInView(view: Rect, others: readonly Rect[]): XYPosition {
  const [width, height] = [NODE.width, NODE.title + 2 * NODE.row + NODE.preview];
  const [x, y] = [view.x + (view.width - width) / 2, view.y + (view.height - height) / 2];
  return freePlace({ x, y, width, height }, others, view.width > view.height ? "right" : "below");
}

/** The saved positions, and free places in the layout for the nodes that have none. */
export function positionsOf(graph: Graph): Positions {
  const positions: Positions = new Map();
  for (const { key, position } of graph.nodes.values()) {
    if (position) positions.set(key, { x: position[0], y: position[1] });
  }
  if (positions.size === graph.nodes.size) return positions;
  for (const [key, position] of layOut(graph)) {
    const box = { ...position, ...sizeOf(graph.nodes.get(key)!) };
    if (!positions.has(key)) positions.set(key, freePlace(box, boxesOf(graph, positions), "below"));
  }
  return positions;
}
