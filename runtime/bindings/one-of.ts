// A union of any types. Nothing names a value's member, so it is told from what the value holds.
import type { Layout, MemberLayout } from "../binary/layout.js";
import { Invalid, type Data } from "../data/data.js";
import { variantsOf, type Codec } from "./binding.js";
import { inSourceOrder } from "./field.js";
import { isTagged, memberOfData, narrow } from "./members.js";
import type { Registry } from "./registry.js";
import { dispatch, type FieldShape } from "./shape.js";

export interface Member {
  shape: FieldShape;
  /** What saved data calls it, where that data could be taken for an earlier member's. */
  tag: string;
}

/**
 * A union, or a type that contains itself through lists or records. It brings its own methods, so that the
 * inspector and worlds ship them only to a game that has one.
 */
export interface OneOf {
  /** @internal In source order. None is optional or a `OneOf` itself. */
  readonly members: Member[];
  /** @internal */
  memberOfValue(registry: Registry, value: unknown): Member | undefined;
  /** @internal */
  memberOfData(registry: Registry, data: Data): Member | undefined;
  /** @internal Whether data could be of this member, though it is read as another, as an empty list may be. */
  mayBeOf(registry: Registry, member: Member, data: Data): boolean;
  /** @internal A member's data as the union saves it. */
  tagIfNeeded(registry: Registry, member: Member, data: Data): Data;
  /** @internal A short text that reads like its type in source, or like one member's. */
  describe(member?: Member): string;
  /** @internal Its binary layout, from those of its members. */
  layout(of: (shape: FieldShape) => Layout): Layout;
}

/** The kind of value that a shape holds. The lock has the same names, and files keep them. */
const kindOf = /* @__PURE__ */ dispatch<FieldShape, string>({
  boolean: () => "boolean",
  string: () => "string",
  number: () => "number",
  int: () => "number",
  float32: () => "number",
  bigint: () => "bigint",
  date: () => "Date",
  asset: () => "string",
  choice: () => "choice",
  flags: () => "number",
  optional: () => "",
  nullable: () => "",
  list: () => "list",
  set: () => "Set",
  typedArray: ([className]) => className,
  tuple: () => "list",
  map: () => "Map",
  record: () => "object",
  object: () => "object",
  union: () => "object",
  oneOf: () => "",
  indexed: () => "object",
  struct: () => "struct",
  reference: () => "reference",
  untyped: () => "",
  value: ([type]) => type,
});

/** `shapes` is a function, since a member may contain the union, or be in a file that is still loading. */
export function defineOneOf(shapes: () => FieldShape[]): OneOf {
  let members: Member[] | undefined;
  const member = (shape: FieldShape, index: number, all: FieldShape[]): Member => {
    const kind = kindOf(shape);
    const count = all.slice(0, index + 1).filter((other) => kindOf(other) === kind).length;
    return { shape, tag: count > 1 ? `${kind} ${count}` : kind };
  };
  return {
    get members() {
      return (members ??= shapes().map(member));
    },
    memberOfValue(registry, value) {
      return narrow(registry, this, value, "value")[0];
    },
    memberOfData(registry, data) {
      return memberOfData(registry, this, data);
    },
    mayBeOf(registry, wanted, data) {
      return !isTagged(data) && narrow(registry, this, data, "data").includes(wanted);
    },
    tagIfNeeded(registry, own, data) {
      const isClear = data instanceof Invalid || memberOfData(registry, this, data) === own;
      return isClear ? data : { $as: own.tag, value: data };
    },
    describe(one) {
      return describeShape(one?.shape ?? ["oneOf", () => this], 0);
    },
    layout(of) {
      const entry = ({ tag, shape }: Member): MemberLayout =>
        Object.assign<MemberLayout, object>([tag, of(shape)], { oneOf: this });
      return ["oneOf", ...this.members.map(entry)];
    },
  };
}

function keysOf({ fields }: Codec, ...more: string[]): string {
  const keys = inSourceOrder(fields).map(({ name, absent, choice, shape }) =>
    shape[0] === "choice" && choice!.saved.length === 1
      ? `${name}: ${JSON.stringify(choice!.saved[0])}`
      : name + (absent ? "?" : ""),
  );
  return `{ ${[...keys, ...more].join(", ")} }`;
}

function classNames(ids: string[]): string {
  return ids.map((id) => id.replace(/^reflectory:/, "")).join(" | ");
}

const inner = (shape: FieldShape, depth: number): string =>
  depth < 3 ? describeShape(shape, depth + 1) : "…";

/** A short text that reads like a shape's type in source. */
const describeShape: (shape: FieldShape, depth: number) => string = /* @__PURE__ */ dispatch<
  FieldShape,
  string,
  [depth: number]
>({
  scalar: ([name]) => (/^[idf]/.test(name) ? name[0]!.toUpperCase() + name.slice(1) : name),
  asset: () => "Asset",
  choice: ([{ saved }]) => saved.map((each) => JSON.stringify(each)).join(" | "),
  flags: () => "flags",
  optional: ([of], depth) => `${describeShape(of, depth)} | undefined`,
  nullable: ([of], depth) => `${describeShape(of, depth)} | null`,
  list: ([of], depth) => inner(of, depth).replace(/^.* \| .*$/s, "($&)") + "[]",
  set: ([of], depth) => `Set<${inner(of, depth)}>`,
  typedArray: ([className]) => className,
  tuple: ([items, { rest } = {}], depth) =>
    `[${items.map((item, at) => (at === rest ? `...${inner(["list", item], depth - 1)}` : inner(item, depth))).join(", ")}]`,
  map: (parts, depth) => `Map<${parts.map((part) => inner(part, depth)).join(", ")}>`,
  record: (parts, depth) => `Record<${parts.map((part) => inner(part, depth)).join(", ")}>`,
  object: ([codec]) => keysOf(codec()),
  union: ([union]) =>
    variantsOf(union())
      .map((codec) => keysOf(codec))
      .join(" | "),
  // One within a member is often the union itself.
  oneOf: ([oneOf], depth) =>
    depth > 0 && oneOf().members.length > 2
      ? "…"
      : oneOf()
          .members.map(({ shape }) => describeShape(shape, depth))
          .join(" | ") || "never",
  indexed: ([codec]) => keysOf(codec(), "…"),
  struct: classNames,
  reference: classNames,
  untyped: () => "unknown",
  value: ([type]) => classNames([type]),
});
