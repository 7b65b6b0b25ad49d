import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { reachableFrom } from "../scan/collections.js";
import { partsOf } from "./contents.js";
import type { Scanned } from "./sites.js";

/** Reports a value type that is stored as itself, as by `toData: (v) => v`, which never ends. */
export function* checkValueTypeCycles({ model, sites }: Scanned): Iterable<Diagnostic> {
  const storedById = new Map(model.valueTypes.map((type) => [type.id, type.stored]));
  for (const type of model.valueTypes) {
    const site = sites.types.get(type)?.site;
    if (!site) continue;
    // A list or a map may be empty, which ends the recursion.
    const inside = reachableFrom([type.stored], (each) =>
      each.shape === "list" || each.shape === "map" ? [] : partsOf(each, storedById),
    );
    if ([...inside].some((each) => each.shape === "value" && each.type === type.id)) {
      yield diagnose("endlessType", {
        message: `The value type "${type.id}" is stored as another \`${type.name}\``,
        remedy: "Make `toData` return plain data, such as `[v.x, v.y]` or `{ x: v.x, y: v.y }`.",
        site,
      });
    }
  }
}
