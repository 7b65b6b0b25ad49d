import { problemAt, type DocumentData } from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import type { Expander } from "../content/expand.js";
import { rowsOf } from "../content/library.js";
import { PIPELINE, storedGraph } from "./read.js";

/** Adds the faults of each pipeline in an expanded document, at the row of the node that has them. */
export function reviewPipelines(
  expander: Expander,
  name: string,
  document: DocumentData,
  { lacks, doubts }: Record<"lacks" | "doubts", Problem[]>,
): void {
  for (const pipeline of document.objects.filter(({ $type }) => $type === PIPELINE)) {
    const { nodes, faults, wires } = storedGraph(expander, name, pipeline.$id);
    for (const { node, fault, isError } of faults) {
      // A chain passes over a class that has gone, and loading has reported it.
      if (wires.length === 0 && nodes.get(node)!.missing) continue;
      const row = rowsOf(document).get(node) ?? pipeline;
      (isError ? lacks : doubts).push(problemAt(row, fault));
    }
  }
}
