// For `into`: which entry of a live map each saved entry stands for.
import type { Choice } from "../bindings/choice.js";
import type { Field } from "../bindings/field.js";
import { isTagged } from "../bindings/members.js";
import type { Registry } from "../bindings/registry.js";
import { partsNamed } from "../bindings/shape.js";
import { isLike } from "../data/collections.js";
import { isUndefined, markedNumber, memo, type Data, type DataObject } from "../data/data.js";

/** By field, the choices that its maps have as keys. */
const keyChoices = /* @__PURE__ */ new WeakMap<Field, Choice[]>();

/** The live map's key that was saved as `data`, or else one that it lacks. */
function keyOf(data: Data | undefined, live: ReadonlyMap<unknown, unknown>, field: Field): unknown {
  if (isTagged(data)) return keyOf(data.value, live, field);
  if (isUndefined(data)) return undefined;
  const choices = memo(
    keyChoices,
    field,
    () => partsNamed("choice", partsNamed("map", field.shape)) as Choice[],
  );
  for (const { fromData } of choices) {
    if (fromData.has(data) && live.has(fromData.get(data))) return fromData.get(data);
  }
  const key = markedNumber(data) ?? data;
  // A `Float32` is saved with fewer digits than it loads with.
  return typeof key === "number" && !live.has(key) ? Math.fround(key) : key;
}

/** For a live map, its entry under the key of each saved one. A key that is an unmatched object has no entry of its own, and goes by its place. */
export function entriesFor(
  registry: Registry,
  saved: Data[],
  live: object,
  field: Field,
  matchOf: (reference: unknown) => unknown,
): unknown[] | undefined {
  if (!isLike(live, Map)) return undefined;
  const entries = [...live];
  return saved.map((entry, at) => {
    const data = (entry as Data[] | null)?.[0];
    const type = registry.find((data as DataObject | null | undefined)?.$class as string)?.type;
    const key = type ?? matchOf(data) ?? keyOf(data, live, field);
    return key !== data || typeof key !== "object" ? [key, live.get(key)] : entries[at];
  });
}
