// A pipeline's graph as the panel shows it, and the edits to it. Each edit is one undo step.
import type { XYPosition } from "@xyflow/system";
import { localIdsIn } from "../../../world/internal.js";
import {
  addNode,
  connect,
  disconnect,
  moveNodes,
  removeNodes,
  storedGraph,
} from "../../../world/pipeline/internal.js";
import type { Graph, PortName } from "../../../world/pipeline/internal.js";
import type { Editor } from "../store/editor.js";
import { positionsOf, type Positions } from "./geometry.js";

type Target = [edit: Parameters<typeof moveNodes>[0], document: string, id: string];

function pair({ x, y }: XYPosition): [number, number] {
  return [Math.round(x), Math.round(y)];
}

export class OpenPipeline {
  readonly graph: Graph;
  /** Of every node, also of those whose position is not saved. */
  readonly positions: Positions;
  readonly #id: string;

  /** @throws {ReflectError} if the document cannot be expanded, as when its base has gone. */
  constructor(
    private readonly editor: Editor,
    readonly name: string,
  ) {
    const { drafts, documents, liveObjects } = editor;
    this.#id = localIdsIn(documents.get(name)!.root)[0]!;
    this.graph = storedGraph(drafts.expander, name, this.#id, (...at) => liveObjects.get(...at));
    this.positions = positionsOf(this.graph);
  }

  add(type: string, position: XYPosition): void {
    this.#rewire(`Add ${this.editor.schema.label(type)}`, (...target) =>
      addNode(...target, type, pair(position)),
    );
  }

  connect(from: PortName, to: PortName): void {
    this.#rewire(`Connect ${this.#nameOf([to.node])}`, (...target) => connect(...target, from, to));
  }

  disconnect(to: PortName): void {
    this.#rewire(`Disconnect ${this.#nameOf([to.node])}`, (...target) => disconnect(...target, to));
  }

  remove(keys: string[]): void {
    this.#change(`Delete ${this.#nameOf(keys)}`, (...target) => removeNodes(...target, keys));
  }

  move(positions: Positions, label = `Move ${this.#nameOf([...positions.keys()])}`): void {
    const pairs = [...positions].map(([key, position]) => [key, pair(position)] as const);
    this.#change(label, (...target) => moveNodes(...target, pairs));
  }

  #nameOf(keys: readonly string[]): string {
    return keys.length === 1 ? this.graph.nodes.get(keys[0]!)!.name : `${keys.length} nodes`;
  }

  /** Other wiring gives another layout, so the nodes that have no saved position are given theirs. */
  #rewire(label: string, work: (...target: Target) => string | void): void {
    const unsaved = [...this.graph.nodes.values()]
      .filter(({ position, missing }) => !position && !missing)
      .map(({ key }) => [key, pair(this.positions.get(key)!)] as const);
    this.#change(label, (...target) => {
      moveNodes(...target, unsaved);
      return work(...target);
    });
  }

  /** `work` may return the key of a node to select. */
  #change(label: string, work: (...target: Target) => string | void): void {
    const { editor, name } = this;
    editor.change(label, (drafts) => {
      const added = drafts.edit((edit) => work(edit, name, this.#id));
      return { document: name, ids: [], item: added ?? editor.focus.item };
    });
  }
}
