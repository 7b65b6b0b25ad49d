import { defineFaults, quote } from "../../runtime/internal.js";

const kindOf = (kind: string): string => (kind === "color" ? "a colour" : "a depth");

/** The faults of a pipeline's graph. Each names its node. */
export const graphFaults = /* @__PURE__ */ defineFaults({
  stageCycle: (names: string[]) =>
    `${quote(names[0]!)} would need its own output: ${[...names, names[0]].join(" → ")}`,
  unconnectedInput: (node: string, port: string) =>
    `The input ${quote(port)} of ${quote(node)} is not connected`,
  mismatchedPorts: (node: string, port: string, kind: string, from: string, output: string) =>
    `The input ${quote(port)} of ${quote(node)} takes ${kindOf(kind)}, and ${quote(output)} of ${quote(from)} is ${kindOf(kind === "color" ? "depth" : "color")}`,
  missingPort: (node: string, side: string, port: string) =>
    `${quote(node)} has no ${side} ${quote(port)}`,
  missingStageClass: (node: string, type: string) =>
    `The class of ${quote(node)} has gone: no stage has the id ${quote(type)}`,
  missingStage: (node: string) =>
    `${quote(node)} is connected, but is not among the pipeline's stages`,
  noPathToScreen: `Nothing is connected to "Screen"`,
  unusedStage: (node: string) => `${quote(node)} has no path to the screen, so it is left out`,
  noSuchNode: (key: string) => `The pipeline has no node ${quote(key)}`,
  notStageClass: (type: string) => `${quote(type)} is no @renderMethod or @postProcess class`,
  builtInNode: (node: string) => `Every pipeline has ${quote(node)}, so it cannot be removed`,
  repeatedStage: (node: string) =>
    `${quote(node)} is a stage that is listed twice, which no connection can tell apart. Remove one`,
});
