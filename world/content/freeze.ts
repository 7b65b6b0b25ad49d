import { isStruct, openView, type DocumentData } from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";
import { rowsOf } from "./library.js";
import { withOwned } from "./references.js";

/** The ids of a document's definitions, and of all that those own. None of them ever changes. */
export function fixedIds(registry: Registry, document: DocumentData): Set<string> {
  const definitions = document.objects.filter(
    ({ $type }) => registry.find($type)?.kind === "definition",
  );
  const ids = definitions.map(({ $id }) => $id);
  return new Set(withOwned(registry, ids, (id) => rowsOf(document).get(id)).keys());
}

function refuseChange(): never {
  throw new TypeError("This belongs to a definition, which is frozen");
}

/** Freezes an object and its saved values. A typed array cannot be frozen, and is left as it is. */
export function freeze(registry: Registry, object: object): void {
  const seen = new Set<unknown>([object]);
  for (const value of seen) {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
    const binding = registry.of(value);
    if (binding && !isStruct(binding) && value !== object) continue;
    let inner: Iterable<unknown> = Object.values(value);
    if (binding) inner = binding.fields.map(({ key }) => openView(binding, value)[key]);
    else if (value instanceof Map) inner = [...value].flat();
    else if (value instanceof Set) inner = value;
    for (const each of inner) seen.add(each);
    if (Object.isFrozen(value)) continue;

    // These keep their contents in internal slots, which freezing does not reach.
    const type = [Map, Set, Date].find((each) => value instanceof each);
    for (const name of type ? Object.getOwnPropertyNames(type.prototype) : []) {
      if (/^(set|add$|delete$|clear$)/.test(name)) {
        Object.defineProperty(value, name, { value: refuseChange });
      }
    }
    // A setter may keep its value where freezing does not reach either.
    for (const { key, accessor } of binding?.fields ?? []) {
      const get = (): unknown => Reflect.get(Object.getPrototypeOf(value), key, value);
      if (accessor && !binding!.view) Object.defineProperty(value, key, { get, set: refuseChange });
    }
    Object.freeze(value);
  }
}
