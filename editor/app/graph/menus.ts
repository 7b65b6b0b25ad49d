// The lists that the graph panel opens. With them, all that a drag does can be done by keyboard.
import { connectionFault, isStageKind, type Port } from "../../../world/pipeline/internal.js";
import type { Anchor } from "../../inspector/internal.js";
import { classesFor, openPicker, pickClass, type Option } from "../shell/picker.js";
import type { Editor } from "../store/editor.js";
import type { OpenPipeline } from "./open-pipeline.js";

export function pickStage(editor: Editor, anchor: Anchor, add: (type: string) => void): void {
  const classes = classesFor(editor, []).filter(({ kind }) => isStageKind(kind));
  pickClass(
    editor,
    anchor,
    "Add a node",
    classes,
    ({ id }) => add(id),
    "@postProcess or @renderMethod class",
  );
}

/** Offers the ports that `port` can be connected to, and to take back the connections that it has. */
export function pickPort(
  pipeline: OpenPipeline,
  anchor: Anchor,
  port: Port,
  isInput: boolean,
): void {
  const { graph } = pipeline;
  const labelOf = ({ node, name }: Port): string => `${graph.nodes.get(node)!.name}: ${name}`;
  const own = graph.connections.filter(({ from, to }) => (isInput ? to : from) === port);
  const connections = [...graph.nodes.values()]
    .flatMap((node) => (isInput ? node.outputs : node.inputs))
    .flatMap((other): Option[] => {
      const [from, to] = isInput ? [other, port] : [port, other];
      const exists = own.some((each) => each.from === from && each.to === to);
      if (exists || connectionFault(graph, from, to)) return [];
      return [{ label: labelOf(other), pick: () => pipeline.connect(from, to) }];
    });
  const removals = own.map(({ from, to }): Option => {
    const label = `Disconnect from ${labelOf(isInput ? from : to)}`;
    return { label, pick: () => pipeline.disconnect(to) };
  });
  openPicker(anchor, `Connect ${port.name} to`, [...connections, ...removals], "No port fits.");
}
