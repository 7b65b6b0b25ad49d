// A reference to a destroyed object reads as unset after a load. The running world has to agree, or
// a saved game would go on differently from one that never stopped.
import {
  isPlain,
  layoutOf,
  openView,
  Origins,
  type ClassBinding,
  type Field,
  type Fields,
  type FieldsLayout,
  type Layout,
  type LayoutTable,
  type UnionLayout,
} from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";
import { Entity, ComponentOwners } from "../classes/entity.js";
import { OMIT } from "../content/references.js";
import type { Tree } from "./tree.js";

/** The fields of a class that can lead to an object of a world, and the table of their layouts. */
type Plan = { fields: [Field, Layout][]; table: LayoutTable };

const plans = /* @__PURE__ */ new WeakMap<ClassBinding, Plan>();

function fieldsOf(layout: Layout): [Field, Layout][] {
  const [, ...entries] = layout as FieldsLayout;
  return (layout as FieldsLayout).fields.map((field, index) => [field, entries[index]![1]]);
}

function planOf(registry: Registry, binding: ClassBinding): Plan {
  const known = plans.get(binding);
  if (known) return known;
  const table = layoutOf(registry, binding);
  const leads = (layout: Layout, seen: Set<unknown>): boolean => {
    if (typeof layout === "number") {
      return !seen.has(layout) && leads(table[layout]!, seen.add(layout));
    }
    if (typeof layout === "string") return layout === "reference" || layout === "struct";
    const [shape, ...parts] = layout as readonly [string, ...Layout[]];
    if (shape === "choice" || shape === "numbers") return false;
    const inner = shape === "fields" ? fieldsOf(layout).map(([, part]) => part) : parts;
    return inner.some((part) => leads(part, seen));
  };
  const isShared = ({ descriptor: { valueType, types = [], inline } }: Field): boolean =>
    valueType === "REFERENCE" &&
    !inline &&
    types.length > 0 &&
    types.every((id) => ["definition", "material"].includes(registry.find(id)?.kind ?? ""));
  const fields = fieldsOf(table[0]!).filter(
    ([field, layout]) => !isShared(field) && leads(layout, new Set()),
  );
  return plans.set(binding, { fields, table }).get(binding)!;
}

/** Walks saved fields, and takes out each reference that `meet` turns down. Collections keep their identity. */
class Walk {
  #table!: LayoutTable;
  #inline = false;
  #cuts = 0;
  readonly #open = new Set<object>();

  constructor(
    private readonly registry: Registry,
    private readonly meet: (target: object, inline: boolean) => boolean,
  ) {}

  fields(self: object): void {
    const binding = this.registry.of(self);
    const plan = binding && planOf(this.registry, binding);
    // A value that contains itself is the next save's to report.
    if (!plan?.fields.length || Object.isFrozen(self) || this.#open.has(self)) return;
    const outer = [this.#table, this.#inline] as const;
    const view = openView(binding!, self);
    const cuts = this.#cuts;
    this.#open.add(self);
    for (const [{ key, descriptor }, layout] of plan.fields) {
      [this.#table, this.#inline] = [plan.table, descriptor.inline === true];
      const before = view[key];
      const after = this.#cut(layout, before);
      if (after === before) continue;
      view[key] = after === OMIT ? openView(binding!, binding!.create!())[key] : after;
    }
    if (this.#cuts > cuts) binding!.view?.close(self, view);
    this.#open.delete(self);
    [this.#table, this.#inline] = outer;
  }

  #cut(layout: Layout, value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (typeof layout === "number") return this.#entry(layout, value);
    if (layout === "reference" && !this.meet(value, this.#inline)) return (this.#cuts++, OMIT);
    if (layout === "struct") this.fields(value);
    if (typeof layout === "string") return value;

    const [shape, ...parts] = layout as readonly [string, ...Layout[]];
    const first = parts[0]!;
    if (shape === "optional" || shape === "nullable") {
      const inner = this.#cut(first, value);
      return inner !== OMIT ? inner : shape === "nullable" ? null : undefined;
    }
    if (shape === "union") {
      const { tag, choice } = (layout as UnionLayout).union;
      const variant = parts[choice.places.get((value as Fields)[tag.key])!];
      return variant === undefined ? value : this.#cut(variant, value);
    }
    if (Array.isArray(value)) return this.#items(shape, parts, value);
    if (shape === "list" && value instanceof Set) {
      for (const item of value) if (this.#cut(first, item) !== item) value.delete(item);
    } else if (shape === "map" && value instanceof Map) {
      for (const [key, item] of value) {
        const after = this.#cut(first, key) === key ? this.#cut(parts[1]!, item) : OMIT;
        if (after === OMIT) value.delete(key);
        else if (after !== item) value.set(key, after);
      }
    } else if (shape === "record" && isPlain(value)) {
      for (const [key, item] of Object.entries(value)) {
        const after = this.#cut(first, item);
        if (after === OMIT) delete value[key];
        else if (after !== item) (value as Fields)[key] = after;
      }
    } else if (shape === "fields" && isPlain(value)) {
      for (const [{ key }, part] of fieldsOf(layout)) {
        const after = this.#cut(part, value[key]);
        if (after === OMIT) return OMIT;
        if (after !== value[key]) (value as Fields)[key] = after;
      }
    }
    return value;
  }

  /** A value type is made anew from what is left of its stored form. */
  #entry(place: number, value: object): unknown {
    const [layout, type] = [this.#table[place]!, this.#table.valueTypes[place]?.type()];
    if (!type) return this.#cut(layout, value);
    const cuts = this.#cuts;
    try {
      const stored = this.#cut(layout, type.toData(value));
      return stored === OMIT ? OMIT : this.#cuts > cuts ? type.fromData(stored) : value;
    } catch {
      // It refuses what is left, or else it was unsound before, which the next save reports.
      return this.#cuts > cuts ? OMIT : value;
    }
  }

  #items(shape: string, parts: Layout[], items: unknown[]): unknown {
    if (shape !== "list" && shape !== "tuple") return items;
    let count = 0;
    for (let index = 0; index < items.length; index++) {
      const after = this.#cut(parts[shape === "list" ? 0 : index] ?? "string", items[index]);
      if (after === OMIT && shape === "tuple") return OMIT;
      if (after !== OMIT && !Object.is(items[count++], after)) items[count - 1] = after;
    }
    if (count < items.length) items.length = count;
    return items;
  }
}

/** Takes the references to what has left, and to all that that owned, out of the world's saved fields. */
export function sweep(tree: Tree, left: object[]): void {
  const { registry, state } = tree;
  const isLive = (object: object): boolean =>
    (object instanceof Entity ? object : ComponentOwners.get(object))?.tree === tree;
  const gone = new Set(left.filter((object) => !isLive(object)));
  const own = new Walk(registry, (target, inline) => {
    if (inline && !isLive(target) && !Object.isFrozen(target)) gone.add(target);
    return true;
  });
  for (const object of gone) own.fields(object);

  // What a live object owns has not gone, though it came from one that has. So owners go first.
  const reached = new Set<object>([state]);
  const meet = (target: object): void => {
    if (!isLive(target) && Origins.get(target)?.source.name === undefined) reached.add(target);
  };
  const walkAll = (walk: Walk): void => {
    for (const { components } of tree.index.entities)
      for (const each of components) walk.fields(each);
    for (const object of reached) walk.fields(object);
  };
  const leftItself = new Set(left);
  if ([...gone].some((object) => !leftItself.has(object) && !ComponentOwners.get(object))) {
    walkAll(
      new Walk(registry, (target, inline) => {
        if (inline && !leftItself.has(target)) gone.delete(target);
        if (!gone.has(target)) meet(target);
        return true;
      }),
    );
  }
  walkAll(new Walk(registry, (target) => !gone.has(target) && (meet(target), true)));
}
