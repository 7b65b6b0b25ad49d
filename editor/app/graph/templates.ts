// The markup of nodes and connections.
import { getBezierPath, Position, XYHandle, type XYPosition } from "@xyflow/system";
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { SCENE_NODE, SCREEN_NODE } from "../../../world/pipeline/internal.js";
import type {
  GraphConnection,
  GraphNode,
  Port,
  PortName,
} from "../../../world/pipeline/internal.js";
import { onContextMenu, openMenu } from "../../inspector/internal.js";
import { icon } from "../shell/icons.js";
import { flowId, portName, type Canvas } from "./canvas.js";
import { offsetOf, sizeOf } from "./geometry.js";
import { pickPort } from "./menus.js";
import type { OpenPipeline } from "./open-pipeline.js";
import type { NodePreviews } from "./previews.js";

interface Shown {
  pipeline: OpenPipeline;
  canvas: Canvas;
  previews: NodePreviews;
  /** The problems of running code. That of a shader is under the id of its class. */
  reported: ReadonlyMap<string, { message: string }>;
  selected: ReadonlySet<string>;
  select(keys: string[]): void;
}

function wirePath(from: XYPosition, to: XYPosition): string {
  return getBezierPath({
    sourceX: from.x,
    sourceY: from.y,
    sourcePosition: Position.Right,
    targetX: to.x,
    targetY: to.y,
    targetPosition: Position.Left,
  })[0];
}

/** A connection. Its second, wider line is the one that takes clicks. */
function connectionTemplate(
  { pipeline, canvas }: Shown,
  { from, to }: GraphConnection,
): TemplateResult {
  const { nodes, faults } = pipeline.graph;
  const pointOf = (port: Port): XYPosition => {
    const [corner, offset] = [canvas.positionOf(port.node), offsetOf(nodes.get(port.node)!, port)];
    return { x: corner.x + offset.x, y: corner.y + offset.y };
  };
  const isFaulty = faults.some(({ port }) => port === to || port === from);
  const path = wirePath(pointOf(from), pointOf(to));
  const menu = (at: MouseEvent): unknown =>
    openMenu(at, [[{ label: "Disconnect", run: () => pipeline.disconnect(to) }]]);
  return svg`<g class=${isFaulty ? "faulty" : from.kind}>
    <path d=${path} />
    <path class="wide" d=${path} @click=${menu} @contextmenu=${onContextMenu(menu)} />
  </g>`;
}

/** The port of a port's element. */
export function portAt({ dataset }: HTMLElement): PortName {
  return portName(dataset.nodeid!, dataset.handleid);
}

function portTemplate({ pipeline, canvas }: Shown, node: GraphNode, port: Port): TemplateResult {
  const { nodes, connections, faults } = pipeline.graph;
  const isInput = node.inputs.includes(port);
  const [type, nodeId, id] = [isInput ? "target" : "source", flowId(node.key), flowId(port.name)];
  const from = connections.find(({ to }) => to === port)?.from;
  const source = from && `${nodes.get(from.node)!.name}: ${from.name}`;
  const scale = port.scale === undefined || port.scale === 1 ? "" : `×${port.scale}`;
  const fault = faults.find((each) => each.port === port)?.fault;
  const kind = port.kind === "color" ? "Colour" : "Depth";
  const facts = [
    kind,
    port.format,
    scale,
    isInput && (source ? `from ${source}` : "not connected"),
  ];
  const press = (event: MouseEvent | TouchEvent): void => canvas.startWire(event, port, isInput);
  const click = (event: Event): void => {
    const element = event.currentTarget as Element;
    if (!XYHandle.isClickAfterConnectionDrag(element)) pickPort(pipeline, element, port, isInput);
  };
  return html`<button
    class="port graph-flow__handle connectable connectableend ${type} ${port.kind}"
    style="top: ${offsetOf(node, port).y}px"
    data-id="graph-${nodeId}-${id}-${type}"
    data-nodeid=${nodeId}
    data-handleid=${id}
    ?data-open=${isInput && source === undefined}
    ?data-faulty=${fault !== undefined}
    aria-label="${isInput ? "Input" : "Output"} ${port.name} ${scale}"
    aria-haspopup="listbox"
    title="${port.name}: ${String(fault ?? facts.filter(Boolean).join(", "))}"
    @mousedown=${press}
    @touchstart=${{ handleEvent: press, passive: true }}
    @click=${click}
  >
    <span>${port.name} <small>${scale}</small></span>
  </button>`;
}

/** What is inside a node's box: its title, its ports and its picture. */
function nodeContent(
  shown: Shown,
  node: GraphNode,
  shaderError: string | undefined,
): TemplateResult {
  const faults = shown.pipeline.graph.faults.filter((fault) => fault.node === node.key);
  const level = faults.some(({ isError }) => isError) ? "error" : "warning";
  const said = [...faults.map(({ fault }) => String(fault)), shaderError ?? []].flat().join("\n");
  const badge = html`<i class=${level} role="img" aria-label=${said} title=${said}
    >${icon(level)}</i
  >`;
  return html`<div class="name" title=${node.name}>
      <span>${node.name}</span>${said ? badge : nothing}
    </div>
    ${[...node.inputs, ...node.outputs].map((port) => portTemplate(shown, node, port))}
    ${shown.previews.pictureOf(node.key)}`;
}

function nodeTemplate(shown: Shown, node: GraphNode): TemplateResult {
  const { pipeline, canvas, selected, select } = shown;
  const { key } = node;
  const [{ x, y }, { width, height }] = [canvas.positionOf(key), sizeOf(node)];
  const isSelected = selected.has(key);
  const shaderError = shown.reported.get(node.type ?? "")?.message;
  const click = ({ shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    const others = [...selected].filter((each) => each !== key);
    if (!(shiftKey || ctrlKey || metaKey)) select([key]);
    else select(isSelected ? others : [...others, key]);
  };
  const focus = ({ target }: Event): void => {
    if (!(target as Element).matches(":focus-visible")) return;
    if (!isSelected) select([key]);
    canvas.reveal((target as Element).closest(".node"));
  };
  return html`<div
    class="node ${key === SCENE_NODE || key === SCREEN_NODE ? "built-in" : ""}"
    style="translate: ${x}px ${y}px; width: ${width}px; height: ${height}px"
    role="group"
    tabindex="0"
    aria-label=${node.name}
    aria-current=${isSelected}
    @click=${click}
    @focusin=${focus}
    @contextmenu=${() => isSelected || select([key])}
    ${ref((element) => element && canvas.makeDraggable(element, key))}
  >
    ${guard([pipeline, shaderError], () => nodeContent(shown, node, shaderError))}
  </div>`;
}

export function graphTemplate(shown: Shown): TemplateResult {
  const { nodes, connections } = shown.pipeline.graph;
  const { wire } = shown.canvas;
  const drawn =
    wire &&
    svg`<g class=${wire.isValid === false ? "faulty" : ""}><path d=${wirePath(wire.from, wire.to)} /></g>`;
  const wires = connections.map((connection) => connectionTemplate(shown, connection));
  return html`<svg aria-hidden="true">${wires}${drawn ?? nothing}</svg> ${repeat(
      nodes.values(),
      ({ key }) => key,
      (node) => nodeTemplate(shown, node),
    )}`;
}
