import { isPlain, mapChildren, type Data } from "../../../runtime/internal.js";
import { liveOf, readFields } from "./reading.js";
import type { Store } from "./store.js";

/** The values that the inspector has built. No initializer can have named one. */
export const builtByEdits = new WeakSet<object>();

/**
 * Finds the structs that an edit must replace and never fill: one that is frozen, a static member, held
 * twice, in a field whose initializer names a shared object, or within a value type or one of those.
 */
export class Constants {
  readonly #found = new WeakSet<object>();
  /** What the last search has met. One search serves a whole gesture. */
  readonly met = new Set<unknown>();

  constructor(private readonly store: Store) {}

  has(struct: object): boolean {
    const { met, store } = this;
    const { schema } = store;
    const { registry } = schema;
    const visit = (data: Data, isConstant?: boolean, isShared?: boolean): void => {
      const self = liveOf(data);
      const binding = registry.of(self);
      if (self) {
        const isValue = !binding && !isPlain(self) && !(Symbol.iterator in self);
        isConstant ||=
          isValue ||
          met.has(self) ||
          Object.isFrozen(self) ||
          (isShared && binding && !builtByEdits.has(self));
        met.add(self);
        if (isConstant) this.#found.add(self);
      }
      const type = isPlain(data) && schema.typeOf(data);
      const fields = type ? registry.find(type)!.fields : undefined;
      // Older bindings do not say what is shared, but a fresh instance holds it too.
      if (type && met.size < met.add(type).size) visit(schema.defaults(type)!);
      mapChildren(data, (part, key) =>
        visit(
          part,
          isConstant,
          isShared || fields?.some(({ name, shared }) => shared && name === key),
        ),
      );
    };
    if (!met.has(struct)) {
      met.clear();
      for (const binding of registry.classes())
        for (const value of Object.values(binding.class())) met.add(value);
      for (const object of new Set(store.known())) visit(readFields(registry, object));
    }
    return this.#found.has(struct);
  }
}
