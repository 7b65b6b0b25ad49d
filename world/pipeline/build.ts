import type { Registry } from "../../runtime/index.js";
import type { DocumentData, Row } from "../../runtime/internal.js";
import { Expander } from "../content/expand.js";
import { Library } from "../content/library.js";
import { compile } from "./compile.js";
import { SCREEN_NODE } from "./graph.js";
import { PIPELINE, storedGraph } from "./read.js";

/**
 * Gives each graph in a build's documents its stages in the order that they run. It loses the stages and
 * connections that do not reach the screen. A chain stays as it is, and so does a graph with an error.
 */
export function compilePipelines(
  registry: Registry,
  documents: ReadonlyMap<string, DocumentData>,
): Map<string, DocumentData> {
  const expander = new Expander(new Library(registry, documents));
  const compiled = (name: string, row: Row): Row => {
    if (row.$type !== PIPELINE) return row;
    const graph = storedGraph(expander, name, row.$id);
    if (graph.wires.length === 0 || graph.faults.some(({ isError }) => isError)) return row;
    const keys = [...compile(graph).steps.map(({ node }) => node.key), SCREEN_NODE];
    const inputs = keys.flatMap((key) => graph.nodes.get(key)!.inputs);
    return {
      ...row,
      stages: keys.flatMap((key) => graph.references.get(key) ?? []),
      connections: inputs.flatMap((input) => {
        const $ref = graph.chosen.get(input)?.row.$id;
        return $ref === undefined ? [] : [{ $ref }];
      }),
    };
  };
  return new Map(
    [...documents].map(([name, document]) => [
      name,
      { ...document, objects: document.objects.map((row) => compiled(name, row)) },
    ]),
  );
}
