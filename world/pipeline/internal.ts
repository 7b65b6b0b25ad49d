// What the host and the editor use of a pipeline's graph.
export { compile, type Plan, type Step } from "./compile.js";
export { addNode, connect, disconnect, moveNodes, removeNodes } from "./edits.js";
export {
  connectionFault,
  firstColor,
  SCENE_NODE,
  SCREEN_NODE,
  type Graph,
  type GraphConnection,
  type GraphFault,
  type GraphNode,
  type Port,
  type PortName,
} from "./graph.js";
export { isStageKind, liveGraph, PIPELINE, storedGraph } from "./read.js";
