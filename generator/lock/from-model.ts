import { foldCvarName } from "../check/cvars.js";
import type { ClassModel, CvarModel, Model, ObjectModel, PortModel } from "../model/model.js";
import {
  byShape,
  type ChoiceShape,
  type ScalarShape,
  type Shape,
  type ShapeTable,
} from "../model/shape.js";
import { definedOnly } from "../scan/collections.js";
import { compareText } from "../text.js";
import {
  LOCK_FORMAT,
  type Forms,
  type Lock,
  type LockedClass,
  type LockedField,
  type LockedFields,
  type LockedPorts,
  type LockedType,
} from "./lock.js";
import { successor } from "./pairing.js";

/** By today's enum or table of properties, the part of the model that it is of, if that has old values. */
export type Sources = Map<unknown, ChoiceShape | ObjectModel>;

interface Context {
  model: Model;
  sources: Sources | undefined;
  /** The object types in reach: the class's, or those of the innermost value type. */
  source: Record<string, ObjectModel>;
  objects: Map<string, LockedFields>;
  /** The value types that enclose this place. */
  values: string[];
}

const SCALARS: Record<ScalarShape["type"], LockedType> = {
  boolean: "boolean",
  string: "string",
  number: "number",
  int: "Int",
  float32: "Float32",
  bigint: "bigint",
  date: "Date",
};

/** Without the entries that say nothing, so that the file has no noise. */
export function tidy<Entry extends object>(entry: {
  [Key in keyof Entry]: Entry[Key] | undefined | false;
}): Entry {
  const says = (value: unknown): boolean =>
    value !== undefined &&
    value !== false &&
    !(typeof value === "object" && Object.keys(value!).length === 0);
  return Object.fromEntries(
    Object.entries(entry).filter(([key, value]) => key === "fields" || says(value)),
  ) as Entry;
}

/** Sorted, so that reordering in source changes nothing. */
export function sortedRecord<Value>(
  entries: Iterable<readonly [string, Value]>,
): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => compareText(a, b)));
}

function lockObject(name: string, context: Context): string {
  // A value type's object types get its id in front, to stay apart from the class's.
  const key = context.values.length > 0 ? `${context.values.at(-1)}/${name}` : name;
  if (!context.objects.has(key)) {
    context.objects.set(key, {});
    const source = context.source[name]!;
    const fields = source.properties.map(({ key: own, savedAs = own, shape, was }) => {
      const oldValues = source.oldValues?.filter((value) => was.includes(String(value)));
      return [
        savedAs,
        tidy<LockedField>({ type: lockType(shape, context), was, oldValues }),
      ] as const;
    });
    context.objects.set(key, sortedRecord(fields));
    if (source.oldValues) context.sources?.set(context.objects.get(key), source);
  }
  return key;
}

const TYPES: ShapeTable<LockedType, [context: Context]> = {
  scalar: ({ type }) => SCALARS[type],
  asset: ({ assetType }) => ({ asset: assetType }),
  choice(shape, { sources }) {
    const { savedBy, members, oldValues } = shape;
    if (savedBy === "value") return { literals: members.map(({ value }) => value) };
    const was = members.flatMap(({ name, was: former = [] }) =>
      former.map((old) => [old, name] as const),
    );
    const names = members.map(({ name }) => name);
    const type = tidy<Forms["enum"]>({ enum: names, was: sortedRecord(was), oldValues });
    if (oldValues) sources?.set(type, shape);
    return type;
  },
  flags: ({ of }, context) => ({ set: lockType(of, context), flags: true }),
  optional(shape, context) {
    const inner = lockType(shape.of, context);
    const nullable = shape.null ? { nullable: inner } : inner;
    return shape.undefined ? { optional: nullable } : nullable;
  },
  list({ container, of }, context) {
    if (container === "array") return { list: lockType(of, context) };
    return container === "set" ? { set: lockType(of, context) } : { typedArray: container };
  },
  tuple: ({ items, required, rest }, context) => ({
    tuple: items.map((item) => lockType(item, context)),
    ...(required < items.length && { required }),
    ...definedOnly({ rest }),
  }),
  map({ container, key, of }, context) {
    const pair: [LockedType, LockedType] = [lockType(key, context), lockType(of, context)];
    return container === "map" ? { map: pair } : { record: pair };
  },
  object: ({ name }, context) => ({ object: lockObject(name, context) }),
  union: ({ tag, variants }, context) => ({
    union: variants.map((name) => lockObject(name, context)),
    tag,
  }),
  oneOf: ({ members, name }, context) => ({
    oneOf: members.map((member) => lockType(member, context)),
    ...definedOnly({ name }),
  }),
  recursion: ({ name }) => ({ recursion: name }),
  indexed: ({ name, key, of }, context) => ({
    indexed: [lockType(key, context), lockType(of, context)],
    members: lockObject(name, context),
  }),
  struct: ({ types }) => ({ struct: types }),
  reference: ({ types }) => ({ reference: types }),
  untyped: () => "untyped",
  // A value type has no version, so a change to what it stores is a change to each field of it.
  value({ type }, context) {
    const model = context.model.valueTypes.find(({ id }) => id === type);
    if (!model || context.values.includes(type)) return { value: type };
    const inner = { ...context, source: model.objects, values: [...context.values, type] };
    return { value: type, stored: lockType(model.stored, inner) };
  },
};

function lockType(shape: Shape, context: Context): LockedType {
  return byShape(TYPES, shape, context);
}

function lockClass(type: ClassModel, model: Model, sources?: Sources): LockedClass {
  const context: Context = { model, sources, source: type.objects, objects: new Map(), values: [] };
  const fields = type.fields.map((each) => {
    const { key, shape, required, options, initializer, initialData: initial, was } = each;
    const { min, max, editorOnly, constant } = options;
    const field = {
      type: lockType(shape, context),
      required,
      min,
      max,
      default: initializer,
      editorOnly,
      constant,
      was,
    };
    return [key, { ...tidy<LockedField>(field), ...definedOnly({ initial }) }] as const;
  });
  const { kind, version, bases, was, retired } = type;
  const entry = tidy<LockedClass>({
    kind,
    version,
    abstract: type.construct === "abstract",
    bases,
    was,
    retired: retired.toSorted(compareText),
    fields: sortedRecord(fields),
    objects: sortedRecord(context.objects),
  });
  const { inputs, outputs } = type.ports ?? {};
  return { ...entry, ...definedOnly({ inputs: lockPorts(inputs), outputs: lockPorts(outputs) }) };
}

function lockPorts(ports: PortModel[] | undefined): LockedPorts | undefined {
  const entries = ports?.map(
    ({ name, kind = "color", was }) => [name, { kind, ...definedOnly({ was }) }] as const,
  );
  return entries && sortedRecord(entries);
}

/** The cvar that has this name in a lock. */
export function findCvar({ cvars = [] }: Model, locked: string | undefined): CvarModel | undefined {
  return cvars.find(({ name }) => foldCvarName(name) === locked);
}

function lockCvars(model: Model, sources?: Sources): Pick<Lock, "cvars" | "retiredCvars"> {
  const context: Context = { model, sources, source: {}, objects: new Map(), values: [] };
  const cvars = sortedRecord(
    (model.cvars ?? []).map(({ name, shape, was, options: { min, max } }) => [
      foldCvarName(name),
      tidy<LockedField>({ type: lockType(shape, context), min, max, was: was.map(foldCvarName) }),
    ]),
  );
  // A name that is still in use is not retired, whatever the configuration says.
  const retired = new Set(model.retiredCvars?.map(foldCvarName));
  const retiredCvars = [...retired].filter((name) => !successor(name, cvars)).sort(compareText);
  return tidy({ retiredCvars, cvars });
}

/** Today's schema. Hand-written types are known only at run time, so the caller describes them. */
export function lockOf(
  model: Model,
  handWritten: [id: string, LockedClass][] = [],
  sources?: Sources,
): Lock {
  const classes = model.classes.map((type) => [type.id, lockClass(type, model, sources)] as const);
  return {
    reflectoryLock: LOCK_FORMAT,
    ...(model.retired.length > 0 && { retired: model.retired.toSorted(compareText) }),
    classes: sortedRecord([...classes, ...handWritten]),
    ...lockCvars(model, sources),
  };
}
