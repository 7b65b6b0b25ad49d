// Checks saved data against a field's shape and limits, and gives the code that it stands for.
import {
  byShape,
  didYouMean,
  membersOfShape,
  type ChoiceMember,
  type ChoiceShape,
  type ClassModel,
  type ObjectModel,
  type OneOfShape,
  type Shape,
  type ShapeTable,
  type ValueTypeModel,
} from "../../generator/internal.js";
import {
  isClassMarker,
  isMarker,
  isPlain,
  isSparse,
  isUndefined,
  markedNumber,
  MAX_DEPTH,
  readMask,
  tupleItem,
  unescapeKey,
  type Choice,
  type Data,
} from "../../runtime/internal.js";
import { literal, type Code, type Entry } from "./code.js";

export interface Walk {
  /** Where in the value this is, such as `Hero.path[2]`. */
  path: string;
  depth: number;
  limits: { min?: number | undefined; max?: number | undefined };
  objects: Record<string, ObjectModel>;
  classOf(id: string): ClassModel | undefined;
  valueType(id: string): ValueTypeModel;
  /** The code that builds an object of a value type, from the code of its stored form. */
  construct(type: ValueTypeModel, stored: Code): Code;
}

/** Data that a field cannot have. */
export class WrongValue extends Error {
  constructor(
    message: string,
    readonly suggestion?: string,
  ) {
    super(message);
  }
}

/** @throws {WrongValue} */
export function codeOf(shape: Shape, data: unknown, walk: Walk): Code {
  if (walk.depth > MAX_DEPTH) throw new WrongValue("A value is nested too deeply");
  return byShape(CODE, shape, data, walk);
}

/** A value for a message. */
export function show(data: unknown): string {
  const text = JSON.stringify(data);
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

function wrong(expected: string, data: unknown, { path }: Walk, suggestion?: string): never {
  throw new WrongValue(`\`${path}\` must be ${expected}, but is ${show(data)}`, suggestion);
}

function within(walk: Walk, step: string, more?: Partial<Walk>): Walk {
  return { ...walk, path: walk.path + step, depth: walk.depth + 1, ...more };
}

function numberOf(data: unknown): number | bigint | undefined {
  return typeof data === "number" ? data : markedNumber(data as Data);
}

function limited(value: number | bigint, data: unknown, walk: Walk): Code {
  const { min, max } = walk.limits;
  if (min !== undefined && !(value >= min)) wrong(`at least ${min}`, data, walk);
  if (max !== undefined && !(value <= max)) wrong(`at most ${max}`, data, walk);
  return literal(value);
}

const SPARSE = "a list with empty slots";

function listOf(data: unknown, walk: Walk, shapeAt: (at: number, of: number) => Shape): Code {
  if (!Array.isArray(data)) wrong("a list", data, walk);
  const items = data.map((item, at) =>
    codeOf(shapeAt(at, data.length), item, within(walk, `[${at}]`)),
  );
  return { kind: "list", items };
}

function collection(type: string, list: Code): Code {
  return { kind: "new", type, forms: [[list]], defaults: [{ kind: "list", items: [] }] };
}

function memberOf(choice: ChoiceShape, data: unknown, walk: Walk): ChoiceMember {
  const { members, savedBy } = choice;
  const member =
    members.find((each) => each[savedBy] === data) ??
    members.find(({ was }) => was?.includes(data as string));
  if (member) return member;
  const names = members.map(({ name }) => name);
  const saved = members.map((each) => show(each[savedBy])).join(", ");
  return wrong(`one of ${saved}`, data, walk, didYouMean(String(show(data)).slice(1, -1), names));
}

/** `others` is the shape of the keys and values that are no properties. */
function objectOf(
  data: unknown,
  walk: Walk,
  { properties }: ObjectModel,
  others?: { key: Shape; of: Shape },
): Code {
  if (!isPlain(data) || isMarker(data)) wrong("an object", data, walk);
  const entries = Object.entries(data).map(([saved, value]): Entry => {
    const name = unescapeKey(saved);
    const property =
      properties.find(({ key, savedAs = key }) => savedAs === name) ??
      properties.find(({ was }) => was.includes(name));
    const inner = within(walk, `.${name}`);
    if (property) {
      const { key, savedAs, shape } = property;
      return { key, savedAs, value: codeOf(shape, value, inner) };
    }
    if (!others) {
      const names = properties.map(({ key, savedAs = key }) => savedAs);
      const message = `\`${walk.path}\` has no property \`${name}\``;
      throw new WrongValue(message, didYouMean(name, names));
    }
    const isNumeric = others.key.shape === "scalar" && others.key.type !== "string";
    if (isNumeric && String(Number(name)) !== name) wrong("keyed by numbers", data, walk);
    return { key: name, value: codeOf(others.of, value, inner) };
  });
  for (const { key, savedAs, optional, shape } of properties) {
    const given = entries.filter((entry) => entry.key === key).length;
    if (given > 1) throw new WrongValue(`\`${walk.path}\` has \`${savedAs ?? key}\` twice`);
    if (given === 1 || optional) continue;
    if (shape.shape !== "optional" || !shape.undefined)
      throw new WrongValue(`\`${walk.path}\` lacks \`${savedAs ?? key}\``);
    entries.push({ key, savedAs, value: literal(undefined) });
  }
  return { kind: "object", entries };
}

/** No initializer can state such an object, but a data file can, so its fields are checked. */
function instanceOf(types: string[], data: unknown, walk: Walk, what: string): Code {
  if (!isPlain(data) || isMarker(data)) wrong(what, data, walk);
  const id = String(data["$type"] ?? types[0]);
  const type = walk.classOf(id);
  if (!types.some((each) => each === id || type?.bases.includes(each)))
    wrong(`of the class ${types.join(" or ")}`, data, walk);
  // Only the game knows the fields of a hand-written type.
  for (const [saved, value] of type ? Object.entries(data) : []) {
    if (saved === "$type" || saved === "$version") continue;
    const { fields, objects } = type!;
    const name = unescapeKey(saved);
    const field = fields.find(({ key, was }) => key === name || was.includes(name));
    if (!field) {
      const keys = fields.map(({ key }) => key);
      throw new WrongValue(`\`${walk.path}\` has no field \`${name}\``, didYouMean(name, keys));
    }
    codeOf(field.shape, value, within(walk, `.${name}`, { objects, limits: field.options }));
  }
  return { kind: "unwritable", what, content: data };
}

/** The code for the first shape that the data fits. */
function firstFit(shapes: Shape[], data: unknown, walk: Walk): Code {
  const faults: WrongValue[] = [];
  for (const shape of shapes) {
    try {
      return codeOf(shape, data, walk);
    } catch (error) {
      if (!(error instanceof WrongValue)) throw error;
      faults.push(error);
    }
  }
  if (faults.length === 1) throw faults[0];
  const reasons = faults.map(({ message }) => `${message}.`).join(" ");
  return wrong("a member of its union", data, walk, reasons || undefined);
}

const OBJECT_KINDS = ["object", "union", "indexed", "record"];

/** What `$as` calls a member of this shape, before any count. */
function kindOf(shape: Shape): string {
  if (shape.shape === "value") return shape.type;
  if (shape.shape === "scalar") return shape.type.replace(/^(int|float32)$/, "number");
  const kind = "container" in shape ? shape.container : shape.shape;
  const names: Record<string, string> = { array: "list", tuple: "list", asset: "string" };
  return OBJECT_KINDS.includes(kind) ? "object" : (names[kind] ?? kind);
}

function membersTagged(shape: OneOfShape, tag: unknown): Shape[] {
  const [kind = "", count = "1"] = String(tag).split(" ");
  const wanted = /^(Date|Set|Map)$/.test(kind) ? kind.toLowerCase() : kind;
  const alike = membersOfShape(shape).filter((member) => kindOf(member) === wanted);
  return alike.slice(Number(count) - 1, Number(count));
}

const NO_PROPERTIES: ObjectModel = { properties: [] };
const TEXT: Shape = { shape: "scalar", type: "string" };

const CODE: ShapeTable<Code, [data: unknown, walk: Walk]> = {
  scalar({ type }, data, walk) {
    if (type === "boolean" || type === "string") {
      const expected = type === "string" ? "a text" : "true or false";
      return typeof data === type ? literal(data as string) : wrong(expected, data, walk);
    }
    if (type === "date") {
      if (typeof data !== "string" || !/^[+-]?\d{4,6}-/.test(data) || !new Date(data).toJSON())
        wrong('a date, such as "2030-01-31T12:00:00Z"', data, walk);
      return { kind: "new", type: "Date", forms: [[literal(data)], [literal(Date.parse(data))]] };
    }
    const value = numberOf(data);
    if (type === "bigint" && typeof value !== "bigint")
      wrong('a bigint, such as { "$bigint": "12" }', data, walk);
    if (type !== "bigint" && typeof value !== "number") wrong("a number", data, walk);
    if (type === "int" && !Number.isSafeInteger(value)) wrong("a whole number", data, walk);
    return limited(value!, data, walk);
  },
  asset: (_, data, walk) => codeOf(TEXT, data, walk),
  choice(choice, data, walk) {
    const member = memberOf(choice, data, walk);
    return choice.savedBy === "name" ? { kind: "member", choice, member } : literal(member.value);
  },
  flags({ of: choice }, data, walk) {
    if (!Array.isArray(data)) wrong("a list of flags", data, walk);
    const names = data.filter((item) => !(typeof item === "string" && /^-?0x/.test(item)));
    const members = names.map((name) => memberOf(choice, name, walk));
    const fromData = new Map(names.map((name, at) => [name, members[at]!.value]));
    const read = readMask(data, { fromData } as unknown as Choice);
    if (!read || read.unknown.length > 0) wrong("a list of flags", data, walk);
    return { kind: "flags", choice, members: [...new Set(members)], mask: read.mask };
  },
  optional(shape, data, walk) {
    if (data === null && shape.null) return literal(null);
    if (isUndefined(data as Data) && shape.undefined) return literal(undefined);
    return codeOf(shape.of, data, walk);
  },
  list({ container, of }, data, walk) {
    if (isSparse(data)) return { kind: "unwritable", what: SPARSE, content: data };
    const list = listOf(data, walk, () => of);
    if (container === "array") return list;
    if (container === "set") return collection("Set", list);
    const Typed = globalThis[container] as unknown as { of(item: unknown): unknown[] };
    for (const [at, item] of container.startsWith("Float") ? [] : (data as unknown[]).entries()) {
      if (Typed.of(numberOf(item))[0] !== numberOf(item))
        wrong(`in the range of ${container}`, item, within(walk, `[${at}]`));
    }
    return collection(container, list);
  },
  tuple({ items, required, rest }, data, walk) {
    const most = rest === undefined ? items.length : Infinity;
    if (!Array.isArray(data) || data.length < required || data.length > most) {
      const range = most === Infinity ? " or more" : most > required ? ` to ${most}` : "";
      wrong(`a list of ${required}${range} items`, data, walk);
    }
    return listOf(data, walk, (at, length) => tupleItem(items, rest, at, length)!);
  },
  map({ container, key, of }, data, walk) {
    if (container === "record") return objectOf(data, walk, NO_PROPERTIES, { key, of });
    if (!Array.isArray(data)) wrong("a list of pairs", data, walk);
    const items = data.map((pair, at): Code => {
      const inner = within(walk, `[${at}]`);
      if (!Array.isArray(pair) || pair.length !== 2) wrong("a key and a value", pair, inner);
      const name = codeOf(key, pair[0], within(inner, "[0]", { limits: {} }));
      return { kind: "list", items: [name, codeOf(of, pair[1], within(inner, "[1]"))] };
    });
    return collection("Map", { kind: "list", items });
  },
  object: ({ name }, data, walk) => objectOf(data, { ...walk, limits: {} }, walk.objects[name]!),
  union({ tag, variants }, data, walk) {
    if (!isPlain(data)) wrong("an object", data, walk);
    const tags = variants.map((name) => {
      const { shape } = walk.objects[name]!.properties.find(({ key }) => key === tag)!;
      return shape as ChoiceShape;
    });
    const all = { ...tags[0]!, members: tags.flatMap(({ members }) => members) };
    const member = memberOf(all, data[tag] ?? null, within(walk, `.${tag}`));
    const name = variants[tags.findIndex(({ members }) => members.includes(member))]!;
    return codeOf({ shape: "object", name }, data, walk);
  },
  oneOf: (shape, data, walk) =>
    isPlain(data) && "$as" in data
      ? firstFit(membersTagged(shape, data["$as"]), data["value"] ?? null, walk)
      : firstFit(membersOfShape(shape), data, walk),
  // `membersOfShape` has replaced each of these.
  recursion: (_, data, walk) => wrong("a member of its union", data, walk),
  indexed: (shape, data, walk) =>
    objectOf(data, { ...walk, limits: {} }, walk.objects[shape.name]!, shape),
  struct: ({ types }, data, walk) => instanceOf(types, data, walk, "a struct"),
  reference: ({ types }, data, walk) =>
    isPlain(data) && "$ref" in data
      ? { kind: "unwritable", what: "a reference", content: data }
      : instanceOf(types, data, walk, "an object of a marked class"),
  untyped(shape, data, walk) {
    if (Array.isArray(data)) return listOf(data, walk, () => shape);
    if (!isPlain(data)) return literal(data as string);
    if (isUndefined(data) || numberOf(data) !== undefined) return literal(numberOf(data));
    if (isSparse(data)) return { kind: "unwritable", what: SPARSE, content: data };
    if (isClassMarker(data)) return { kind: "unwritable", what: "a class", content: data };
    if (isMarker(data) || "$type" in data)
      return { kind: "unwritable", what: "an object", content: data };
    return objectOf(data, walk, NO_PROPERTIES, { key: TEXT, of: shape });
  },
  value({ type: id }, data, walk) {
    const type = walk.valueType(id);
    const stored = codeOf(type.stored, data, within(walk, "", { objects: type.objects }));
    return walk.construct(type, stored);
  },
};
