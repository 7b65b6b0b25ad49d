import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Shape } from "../model/shape.js";
import { partsOf } from "./contents.js";
import type { Scanned } from "./sites.js";

/** Reports a value type that is stored as itself, as by `toData: (v) => v`, which never ends. */
export function* checkValueTypeCycles({ model, sites }: Scanned): Iterable<Diagnostic> {
  const storedById = new Map(model.valueTypes.map((type) => [type.id, type.stored]));
  for (const type of model.valueTypes) {
    const site = sites.types.get(type)?.site;
    if (!site) continue;
    const entered = new Set<string>();
    const returns = (shape: Shape): boolean => {
      // A list or a map may be empty, which ends the recursion.
      if (shape.shape === "list" || shape.shape === "map") return false;
      if (shape.shape !== "value") return partsOf(shape).some(returns);
      if (shape.type === type.id) return true;
      const stored = storedById.get(shape.type);
      if (!stored || entered.has(shape.type)) return false;
      entered.add(shape.type);
      return returns(stored);
    };
    if (returns(type.stored)) {
      yield diagnose("endlessType", {
        message: `The value type "${type.id}" is stored as another \`${type.name}\``,
        remedy: "Make `toData` return plain data, such as `[v.x, v.y]` or `{ x: v.x, y: v.y }`.",
        site,
      });
    }
  }
}
