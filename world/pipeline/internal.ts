// What the host and the editor use of a pipeline's graph.
export { NodePosition } from "../classes/wiring.js";
export { compile, type Plan, type Step } from "./compile.js";
export { addNode, changeStages, connect, disconnect, moveNodes, removeNodes } from "./edits.js";
export {
  connectionFault,
  firstColor,
  isBackground,
  SCENE_NODE,
  SCREEN_NODE,
  type Graph,
  type GraphConnection,
  type GraphFault,
  type GraphNode,
  type Port,
  type PortName,
} from "./graph.js";
export {
  CONNECTION,
  isStageKind,
  liveGraph,
  NODE_POSITION,
  PIPELINE,
  storedGraph,
} from "./read.js";
export { fits, specOf, Targets, type Slot, type TargetSpec } from "./targets.js";
export { PipelineFollower } from "./follow.js";
export { graphFaults } from "./faults.js";
