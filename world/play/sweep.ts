// A reference to a destroyed object reads as unset after a load. The running world has to agree, or
// a saved game would go on differently from one that never stopped.
import {
  allowsEmptySlots,
  dispatch,
  hasEmptySlots,
  heldShape,
  inSourceOrder,
  isLike,
  isPlain,
  isStruct,
  openView,
  Origins,
  tupleItem,
  variantOf,
  type ClassBinding,
  type Codec,
  type Field,
  type Fields,
  type FieldShape,
  type OneOf,
} from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";
import { Entity, ComponentOwners } from "../classes/entity.js";
import { OMIT } from "../content/references.js";
import { defaultOf } from "../content/stand-ins.js";
import type { Tree } from "./tree.js";

type Search = [registry: Registry, seen: Set<unknown>];

const never = (): boolean => false;

/** Whether a value of this shape can hold an object of a world. */
const canLead: (shape: FieldShape, ...search: Search) => boolean = /* @__PURE__ */ dispatch<
  FieldShape,
  boolean,
  Search
>({
  scalar: never,
  asset: never,
  choice: never,
  flags: never,
  typedArray: never,
  optional: ([of], ...search) => canLead(of, ...search),
  nullable: ([of], ...search) => canLead(of, ...search),
  list: ([of], ...search) => canLead(of, ...search),
  set: ([of], ...search) => canLead(of, ...search),
  tuple: ([items], ...search) => items.some((item) => canLead(item, ...search)),
  map: (parts, ...search) => parts.some((part) => canLead(part, ...search)),
  record: ([, of], ...search) => canLead(of, ...search),
  object: ([codec], registry, seen) =>
    !seen.has(codec()) &&
    codec().fields.some(({ shape }) => canLead(shape, registry, seen.add(codec()))),
  union: ([union], ...search) =>
    union().codecs.some((codec) => canLead(["object", () => codec], ...search)),
  oneOf: ([oneOf], registry, seen) =>
    !seen.has(oneOf()) &&
    oneOf().members.some(({ shape }) => canLead(shape, registry, seen.add(oneOf()))),
  indexed: ([codec, , of], ...search) =>
    canLead(["object", codec], ...search) || canLead(of, ...search),
  struct: () => true,
  reference: () => true,
  untyped: () => true,
  value: ([id], registry, seen) =>
    !seen.has(id) && canLead(registry.value(id).shape, registry, seen.add(id)),
});

const leadingFields = /* @__PURE__ */ new WeakMap<ClassBinding, Field[]>();

/** The fields of a class that can lead to an object of a world. */
function fieldsToWalk(registry: Registry, binding: ClassBinding): Field[] {
  const known = leadingFields.get(binding);
  if (known) return known;
  const isShared = ({ descriptor: { valueType, types = [], inline } }: Field): boolean =>
    valueType === "REFERENCE" &&
    !inline &&
    types.length > 0 &&
    types.every((id) => ["definition", "material"].includes(registry.find(id)?.kind ?? ""));
  const fields = inSourceOrder(binding.fields).filter(
    (field) => !isShared(field) && canLead(field.shape, registry, new Set()),
  );
  leadingFields.set(binding, fields);
  return fields;
}

const keep = (_: unknown, value: object): object => value;

/** Walks saved fields, and takes out each reference that `meet` turns down. Collections keep their identity. */
class Walk {
  #inline = false;
  #cuts = 0;
  readonly #open = new Set<object>();

  constructor(
    private readonly registry: Registry,
    private readonly meet: (target: object, inline: boolean) => boolean,
  ) {}

  fields(self: object): void {
    const binding = this.registry.of(self);
    const fields = binding && fieldsToWalk(this.registry, binding);
    // A value that contains itself is the next save's to report.
    if (!fields?.length || Object.isFrozen(self) || this.#open.has(self)) return;
    const outer = this.#inline;
    const view = openView(binding!, self);
    const cuts = this.#cuts;
    this.#open.add(self);
    for (const field of fields) {
      const { key, descriptor } = field;
      this.#inline = descriptor.inline === true;
      const before = view[key];
      const earlier = this.#cuts;
      const after = this.#cut(heldShape(field), before);
      // A getter may hand out a copy, and cutting that leaves the object as it was.
      if (after === before && (this.#cuts === earlier || view[key] === before)) continue;
      view[key] = after === OMIT ? defaultOf(binding!, self, key) : after;
    }
    if (this.#cuts > cuts) binding!.view?.close(self, view);
    this.#open.delete(self);
    this.#inline = outer;
  }

  /** What is left of `value`, or `OMIT` if it cannot do without a reference that was cut. */
  #cut(shape: FieldShape, value: unknown): unknown {
    return typeof value === "object" && value !== null ? this.#cutObject(shape, value) : value;
  }

  readonly #cutObject = dispatch<FieldShape, unknown, [value: object]>({
    scalar: keep,
    asset: keep,
    choice: keep,
    flags: keep,
    typedArray: keep,
    optional: ([of], value) => this.#cutOr(of, value, of[0] === "untyped" ? null : undefined),
    nullable: ([of], value) => this.#cutOr(of, value, null),
    list: ([of], value) =>
      allowsEmptySlots(of) && hasEmptySlots(value)
        ? this.#slots(value, of)
        : this.#items(value, () => of, false),
    tuple: ([items, { rest } = {}], value) => {
      const { length } = value as unknown[];
      return this.#items(value, (index) => tupleItem(items, rest, index, length) ?? "string", true);
    },
    set: ([of], value) => {
      if (!isLike(value, Set)) return value;
      for (const item of value) if (this.#cut(of, item) !== item) value.delete(item);
      return value;
    },
    map: ([keyShape, of], value) => {
      if (!isLike(value, Map)) return value;
      for (const [key, item] of value) {
        const after = this.#cut(keyShape, key) === key ? this.#cut(of, item) : OMIT;
        if (after === OMIT) value.delete(key);
        else if (after !== item) value.set(key, after);
      }
      return value;
    },
    record: ([, of], value) => this.#entries(value, of),
    indexed: ([codec, , of], value) =>
      this.#properties(value, codec()) === OMIT ? OMIT : this.#entries(value, of, codec().fields),
    oneOf: ([oneOf], value) => this.#member(value, oneOf()),
    object: ([codec], value) => this.#properties(value, codec()),
    union: ([union], value) =>
      this.#properties(value, variantOf(union(), (value as Fields)[union().tag.key])),
    struct: (_, value) => (this.fields(value), value),
    reference: (_, value) => (this.meet(value, this.#inline) ? value : (this.#cuts++, OMIT)),
    value: ([id], value) => this.#valueType(id, value),
    untyped: (_, value) => this.#untyped(value),
  });

  /** Those of `properties` are not entries. */
  #entries(value: object, of: FieldShape, properties: readonly Field[] = []): unknown {
    if (!isPlain(value)) return value;
    for (const [key, item] of Object.entries(value)) {
      const after = properties.some((field) => field.key === key) ? item : this.#cut(of, item);
      if (after === OMIT) delete value[key];
      else if (after !== item) (value as Fields)[key] = after;
    }
    return value;
  }

  /** In a list with empty slots an index means something, so no item moves. */
  #slots(list: unknown[], of: FieldShape): unknown {
    for (const key of Object.keys(list)) if (this.#cut(of, list[+key]) === OMIT) delete list[+key];
    return list;
  }

  #member(value: object, oneOf: OneOf): unknown {
    const member = oneOf.memberOfValue(this.registry, value);
    // A struct has a guard of its own, and a reference may be to the object that is being walked.
    if (member && this.registry.of(value)) return this.#cut(member.shape, value);
    if (!member || this.#open.has(value)) return value;
    this.#open.add(value);
    const after = this.#cut(member.shape, value);
    this.#open.delete(value);
    return after;
  }

  #untyped(value: object): unknown {
    const binding = this.registry.of(value);
    if (binding) return this.#cut(isStruct(binding) ? ["struct"] : ["reference"], value);
    if (this.#open.has(value)) return value;
    this.#open.add(value);
    const item: FieldShape = ["untyped"];
    this.#cut(Array.isArray(value) ? ["list", item] : ["record", "string", item], value);
    this.#open.delete(value);
    return value;
  }

  #cutOr(shape: FieldShape, value: object, empty: null | undefined): unknown {
    const after = this.#cut(shape, value);
    return after === OMIT ? empty : after;
  }

  #properties(value: object, codec: Codec | undefined): unknown {
    if (!codec || !isPlain(value)) return value;
    for (const { key, shape } of inSourceOrder(codec.fields)) {
      const after = this.#cut(shape, value[key]);
      if (after === OMIT) return OMIT;
      if (after !== value[key]) (value as Fields)[key] = after;
    }
    return value;
  }

  /** A value type is made anew from what is left of its stored form. */
  #valueType(id: string, value: object): unknown {
    const binding = this.registry.value(id);
    const type = binding.type();
    const cuts = this.#cuts;
    try {
      const stored = this.#cut(binding.shape, type.toData(value));
      return stored === OMIT ? OMIT : this.#cuts > cuts ? type.fromData(stored) : value;
    } catch {
      // The type refuses what is left, or else the value was unsound before, which the next save reports.
      return this.#cuts > cuts ? OMIT : value;
    }
  }

  #items(items: object, shapeAt: (index: number) => FieldShape, isTuple: boolean): unknown {
    if (!Array.isArray(items)) return items;
    let count = 0;
    for (let index = 0; index < items.length; index++) {
      const after = this.#cut(shapeAt(index), items[index]);
      if (after === OMIT && isTuple) return OMIT;
      if (after !== OMIT && !Object.is(items[count++], after)) items[count - 1] = after;
    }
    if (count < items.length) items.length = count;
    return items;
  }
}

/** Removes from the world's saved fields every reference to an object in `left`, or to one that it owned. */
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
