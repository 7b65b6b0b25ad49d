// The pointer's gestures on a graph: pan, zoom, moving nodes and drawing connections. xyflow tracks them.
import {
  adoptUserNodes,
  ConnectionMode,
  getNodesBounds,
  getViewportForBounds,
  infiniteExtent,
  PanOnScrollMode,
  pointToRendererPoint,
  Position,
  XYDrag,
  XYHandle,
  XYPanZoom,
  type ConnectionInProgress,
  type NodeBase,
  type NodeLookup,
  type PanZoomInstance,
  type Rect,
  type Transform,
  type Viewport,
  type XYPosition,
} from "@xyflow/system";
import type { Graph, GraphNode, PortName } from "../../../world/pipeline/internal.js";
import { offsetOf, sizeOf, type Positions } from "./geometry.js";

const ZOOM = { least: 0.05, most: 2 };
/** How far the pointer moves before a press is a drag, and how near to a port a connection snaps. In pixels. */
const [THRESHOLD, SNAP] = [3, 24];
/** xyflow finds ports by the class `graph-flow__handle`, and by `data-id`s that start with this. */
const FLOW = "graph";

/** xyflow puts ids into selectors as they are, and a document's ids may have any character. */
export const flowId: (text: string) => string = encodeURIComponent;

export interface Gestures {
  select(key: string): void;
  move(positions: Positions): void;
  canConnect(from: PortName, to: PortName): boolean;
  connect(from: PortName, to: PortName): void;
  /** Called when `positions` or `wire` have changed. */
  redraw(): void;
  viewChanged(view: Viewport): void;
}

function flowNode(node: GraphNode, position: XYPosition, selected: boolean): NodeBase {
  const handles = [...node.inputs, ...node.outputs].map((port, index) => {
    const isInput = index < node.inputs.length;
    const side = isInput
      ? ({ type: "target", position: Position.Left } as const)
      : ({ type: "source", position: Position.Right } as const);
    return { id: flowId(port.name), ...side, ...offsetOf(node, port), width: 0, height: 0 };
  });
  return { id: flowId(node.key), position, selected, data: {}, measured: sizeOf(node), handles };
}

export function portName(node: string, name: string | null | undefined): PortName {
  return { node: decodeURIComponent(node), name: decodeURIComponent(name!) };
}

export class Canvas {
  readonly element = Object.assign(document.createElement("div"), { className: "flow" });
  /** Holds the nodes and connections, in the graph's coordinates. */
  readonly content = this.element.appendChild(document.createElement("div"));
  /** The nodes that are being moved, until the gesture ends. */
  readonly moved: Positions = new Map();
  /** The connection that is being drawn. */
  wire: { from: XYPosition; to: XYPosition; isValid: boolean | null } | undefined;
  readonly #nodes: NodeLookup = new Map();
  readonly #panZoom: PanZoomInstance;
  readonly #draggable = new WeakSet<Element>();
  #positions: Positions = new Map();
  #transform: Transform = [0, 0, 1];
  #isCancelled = false;

  constructor(private readonly gestures: Gestures) {
    this.#panZoom = XYPanZoom({
      domNode: this.element,
      minZoom: ZOOM.least,
      maxZoom: ZOOM.most,
      translateExtent: infiniteExtent,
      viewport: { x: 0, y: 0, zoom: 1 },
      onDraggingChange: () => {},
    });
    this.#panZoom.update({
      lib: FLOW,
      noWheelClassName: "no-wheel",
      noPanClassName: "node",
      preventScrolling: true,
      panOnDrag: [0, 1],
      panOnScroll: false,
      panOnScrollMode: PanOnScrollMode.Free,
      panOnScrollSpeed: 1,
      paneDragThreshold: THRESHOLD,
      zoomOnScroll: true,
      zoomOnPinch: true,
      zoomOnDoubleClick: false,
      zoomActivationKeyPressed: false,
      userSelectionActive: false,
      connectionInProgress: false,
      onTransformChange: ([x, y, zoom]) => {
        this.#transform = [x, y, zoom];
        this.content.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
        gestures.viewChanged({ x, y, zoom });
      },
    });
  }

  show(graph: Graph, positions: Positions, selected: ReadonlySet<string>): void {
    this.#positions = positions;
    const nodes = [...graph.nodes].map(([key, node]) =>
      flowNode(node, positions.get(key)!, selected.has(key)),
    );
    adoptUserNodes(nodes, this.#nodes, new Map());
  }

  /** Where a node is shown, also while it is being moved. */
  positionOf(key: string): XYPosition {
    return this.moved.get(key) ?? this.#positions.get(key)!;
  }

  destroy(): void {
    this.cancel();
    this.#panZoom.destroy();
  }

  /** Ends the gesture with no change. Returns whether there was one. */
  cancel(): boolean {
    const wasActive = this.moved.size > 0 || this.wire !== undefined;
    this.#isCancelled = true;
    this.moved.clear();
    this.wire = undefined;
    return wasActive;
  }

  /** Ends a move, by pointer or by keys, and reports it. */
  finishMove(): void {
    const moved = new Map(this.moved);
    this.moved.clear();
    if (moved.size > 0) this.gestures.move(moved);
  }

  setView(view: Viewport): void {
    void this.#panZoom.setViewport(view);
  }

  zoomBy(factor: number): void {
    void this.#panZoom.scaleBy(factor);
  }

  panBy(by: XYPosition): Promise<boolean> {
    const [x, y, zoom] = this.#transform;
    if (by.x === 0 && by.y === 0) return Promise.resolve(false);
    return this.#panZoom.setViewport({ x: x + by.x, y: y + by.y, zoom });
  }

  /** Shows the whole graph. */
  frame(): void {
    const bounds = getNodesBounds([...this.#nodes.keys()], { nodeLookup: this.#nodes });
    const { clientWidth, clientHeight } = this.element;
    this.setView(getViewportForBounds(bounds, clientWidth, clientHeight, ZOOM.least, 1, "20px"));
  }

  /** Pans just enough to show an element. */
  reveal(part: Element | null): void {
    if (!part) return;
    const [inner, outer] = [part.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const shift = (before: number, after: number): number =>
      before > 0 ? before + SNAP : after < 0 ? Math.max(after - SNAP, before) : 0;
    void this.panBy({
      x: shift(outer.left - inner.left, outer.right - inner.right),
      y: shift(outer.top - inner.top, outer.bottom - inner.bottom),
    });
  }

  /** The graph's point under the pointer. */
  pointAt({ clientX, clientY }: MouseEvent): XYPosition {
    const { left, top } = this.element.getBoundingClientRect();
    return pointToRendererPoint({ x: clientX - left, y: clientY - top }, this.#transform);
  }

  /** The part of the graph that is shown. */
  get view(): Rect {
    const [x, y, zoom] = this.#transform;
    const { clientWidth, clientHeight } = this.element;
    return { x: -x / zoom, y: -y / zoom, width: clientWidth / zoom, height: clientHeight / zoom };
  }

  /** Lets the pointer move a node's element, and the other selected nodes with it. */
  makeDraggable(domNode: Element, key: string): void {
    if (this.#draggable.has(domNode)) return;
    this.#draggable.add(domNode);
    XYDrag({
      onDragStart: () => {
        this.#isCancelled = false;
        this.gestures.select(key);
      },
      onDragStop: () => this.finishMove(),
      getStoreItems: () => ({
        nodes: [],
        edges: [],
        nodeLookup: this.#nodes,
        domNode: this.element,
        transform: this.#transform,
        nodeExtent: infiniteExtent,
        nodeOrigin: [0, 0],
        snapGrid: [1, 1],
        snapToGrid: true,
        nodesDraggable: true,
        nodeDragThreshold: THRESHOLD,
        autoPanOnNodeDrag: !this.#isCancelled,
        multiSelectionActive: false,
        selectNodesOnDrag: false,
        panBy: (by) => this.panBy(by),
        unselectNodesAndEdges: () => {},
        updateNodePositions: (items) => {
          if (this.#isCancelled) return;
          for (const [id, { position }] of items) this.moved.set(decodeURIComponent(id), position);
          this.gestures.redraw();
        },
      }),
    }).update({ domNode, nodeId: flowId(key), noDragClassName: "port" });
  }

  /** Starts to draw a connection from the port that the event is on, which may be an input. */
  startWire(event: MouseEvent | TouchEvent, port: PortName, isInput: boolean): void {
    if ("button" in event && event.button !== 0) return;
    const ends = (other: PortName): [from: PortName, to: PortName] =>
      isInput ? [other, port] : [port, other];
    let drawn: ConnectionInProgress | undefined;
    this.#isCancelled = false;
    XYHandle.onPointerDown(event, {
      lib: FLOW,
      flowId: FLOW,
      domNode: this.element,
      handleDomNode: event.currentTarget as Element,
      nodeId: flowId(port.node),
      handleId: flowId(port.name),
      isTarget: isInput,
      nodeLookup: this.#nodes,
      connectionMode: ConnectionMode.Strict,
      connectionRadius: SNAP,
      dragThreshold: THRESHOLD,
      autoPanOnConnect: true,
      panBy: (by) => this.panBy(by),
      getTransform: () => this.#transform,
      getFromHandle: () => (this.#isCancelled ? null : drawn!.fromHandle),
      isValidConnection: ({ source, sourceHandle, target, targetHandle }) =>
        this.gestures.canConnect(portName(source, sourceHandle), portName(target, targetHandle)),
      updateConnection: (state) => {
        drawn = state as ConnectionInProgress;
        const pointer = pointToRendererPoint(drawn.to, this.#transform);
        const [from, to] = isInput ? [pointer, drawn.from] : [drawn.from, pointer];
        this.wire = { from, to, isValid: drawn.isValid };
        this.gestures.redraw();
      },
      // A refused connection is attempted too, so that its reason is shown.
      onConnectEnd: (_event, { toHandle, fromHandle }) => {
        if (this.#isCancelled || !toHandle || toHandle.type === fromHandle?.type) return;
        this.gestures.connect(...ends(portName(toHandle.nodeId, toHandle.id)));
      },
      cancelConnection: () => {
        this.wire = undefined;
        this.gestures.redraw();
      },
    });
  }
}
