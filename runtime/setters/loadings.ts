import type { Loading } from "../load/load-document.js";
import type { Batch } from "./findings.js";

/** Runs the setters of documents that have been read, and that may refer to each other. Their readers hear of problems. */
export function runSetters(read: readonly (readonly [Loading, root: unknown])[]): void {
  const [setters, ...others] = read.flatMap(([{ reader }]) => reader.builder.setters ?? []);
  for (const other of others) setters!.join(other);
  setters?.run(
    read.map(([{ table, reader }, root]): Batch => ({
      get members() {
        return table.reached.map(({ target }) => target);
      },
      root,
      problems: reader.problems,
      warn: (path, fault) => reader.warnings.push({ path, fault, repeats: false }),
      keepsChanged: reader.builder.keepsChanged,
    })),
  );
}
