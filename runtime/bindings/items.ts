// Only the bindings of a class that extends `Map`, `Set` or `Array` import this.
import { ITEMS } from "../data/data.js";
import { keptItems } from "../data/kept.js";
import { rawOf } from "../data/raw.js";
import type { Class } from "../value-type.js";

type Collection = Map<unknown, unknown> | Set<unknown> | unknown[];

function withKept<To extends object>(from: object, to: To): To {
  const kept = keptItems.get(from);
  if (kept) keptItems.set(to, kept);
  else keptItems.take(to);
  return to;
}

/** The language's own methods, since a class's may count or evict. A reactive proxy has to see the calls. */
function methodsOf<Self extends object>(self: Self, { prototype }: { prototype: Self }): Self {
  return rawOf(self) === self ? prototype : self;
}

function get(this: Collection): Collection {
  if (this instanceof Map) return withKept(this, new Map(methodsOf(this, Map).entries.call(this)));
  if (this instanceof Set) return withKept(this, new Set(methodsOf(this, Set).values.call(this)));
  // `slice` would call the subclass's constructor.
  return withKept(this, ([] as unknown[]).concat(this));
}

function set(this: Collection, items: Collection): void {
  if (this instanceof Map) {
    const methods = methodsOf(this, Map);
    methods.clear.call(this);
    for (const entry of items) methods.set.apply(this, entry as [unknown, unknown]);
  } else if (this instanceof Set) {
    const methods = methodsOf(this, Set);
    methods.clear.call(this);
    for (const item of items) methods.add.call(this, item);
  } else {
    this.length = 0;
    Object.assign(this, items, { length: (items as unknown[]).length });
  }
  withKept(items, this);
}

/** Gives a collection's class a hidden property, which reads its items as a plain collection and replaces them. */
export function withItems<Self extends object>(
  type: Class<Self>,
): Class<Self & { "[items]"?: unknown }> {
  const { prototype } = type;
  if (!(ITEMS in prototype)) Object.defineProperty(prototype, ITEMS, { get, set });
  return type;
}
