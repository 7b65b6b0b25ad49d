import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import type { Codec } from "../bindings/binding.js";
import { isTagged, untagged } from "../bindings/members.js";
import type { Member, OneOf } from "../bindings/one-of.js";
import type { Registry } from "../bindings/registry.js";
import { copyShape, readShape, writeShape } from "../bindings/shape-calls.js";
import type { FieldShape } from "../bindings/shape.js";
import { Copier } from "../copy/copier.js";
import { isMarker, isPlain, MAX_DEPTH, type Data } from "../data/data.js";
import { describeData } from "../data/describe.js";
import { enter } from "../data/enclosing.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import { coreFaults, expected, invalid } from "../problems/core-faults.js";
import { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";

export function oneOfSupport(): void {
  addShape("oneOf", write, read, encode, decode);
  Copier.prototype.oneOf = copy;
}

function describe(oneOf: OneOf): string {
  return `\`${oneOf.describe()}\``;
}

/** Whether the walker looks for a cycle here. It does for object types, classes and value types. */
function isContainer({ shape }: Member): boolean {
  return ["list", "set", "tuple", "map", "record", "indexed"].includes(shape[0]!);
}

function write(this: Writer, value: unknown, oneOf: OneOf): Data {
  const { registry } = this;
  const member = oneOf.memberOfValue(registry, value);
  if (!member) {
    const found = registry.of(value) ? `a "${registry.of(value)!.id}"` : undefined;
    this.failed = true;
    return invalid(expected(describe(oneOf), found ?? registry.describeStranger(value)));
  }
  const writeMember = (): Data => writeShape<Data>(this, member.shape, value);
  const data = isContainer(member) ? enter(this, value, writeMember) : writeMember();
  if (data !== undefined) return oneOf.tagIfNeeded(registry, member, data);
  this.failed = true;
  return invalid(coreFaults.cyclicValue);
}

function read(this: Reader, oneOf: OneOf): unknown {
  const { data } = this;
  const [first] = oneOf.members;
  if (data === undefined) return first ? readShape(this, first.shape) : this.hide();
  const member = oneOf.memberOfData(this.registry, data);
  if (member && untagged(data) !== undefined) {
    this.data = untagged(data);
    const { shape } = member;
    const fallback = shape[0] === "object" && this.defaultHere();
    // A default that is of another member has nothing to give to a missing property.
    const isOthers = fallback && oneOf.memberOfValue(this.registry, fallback) !== member;
    return isOthers ? this.properties((shape[1] as () => Codec)()) : readShape(this, shape);
  }
  // Such data may be of a member that a later build has added.
  const mayBeNewer = isTagged(data) ? !member : isPlain(data) && !isMarker(data);
  if (!mayBeNewer) return this.wrong(describe(oneOf), undefined);
  const found = isTagged(data) ? `a ${JSON.stringify(data.$as)}` : describeData(data);
  this.warn(coreFaults.kept(expected(describe(oneOf), found), "It"), true);
  return this.hide();
}

/** What JSON makes of a member's values, at the coarsest. `undefined` if that is more than one thing. */
function formOf(registry: Registry, shape: FieldShape): string | undefined {
  const name = typeof shape === "string" ? shape : shape[0];
  if (name === "value") return formOf(registry, registry.value(shape[1] as string).shape);
  if (/^(number|int|float32)$/.test(name)) return "number";
  if (/^(string|asset|date)$/.test(name)) return "string";
  if (/^(list|set|typedArray|tuple|map)$/.test(name)) return "list";
  if (/^(record|object|union|indexed)$/.test(name)) return "object";
  return /^(boolean|bigint|struct|reference)$/.test(name) ? name : undefined;
}

/** Whether a member's data could be taken for that of one before it. Where not, it is never tagged. */
export function mayNeedTag(registry: Registry, oneOf: OneOf, member: Member): boolean {
  const { members } = oneOf;
  const form = formOf(registry, member.shape);
  return members.slice(0, members.indexOf(member)).some(({ shape }) => {
    const other = formOf(registry, shape);
    return !form || !other || other === form;
  });
}

/** The bytes say whether the member is tagged, so that they give the very data that JSON has. */
function encode(this: Encoder, value: unknown, oneOf: OneOf): void {
  const { registry } = this;
  const member = oneOf.memberOfValue(registry, value) ?? abortFastPath();
  const hasTag =
    mayNeedTag(registry, oneOf, member) && isTagged(new Writer(registry).oneOf(value, oneOf));
  this.count(oneOf.members.indexOf(member) * 2 + Number(hasTag));
  writeShape(this, member.shape, value);
}

function decode(this: Decoder, { members }: OneOf): unknown {
  return readShape(this, (members[this.count() >> 1] ?? abortFastPath()).shape);
}

function copy<Value>(this: Copier, value: Value, oneOf: OneOf, references?: "inline"): Value {
  const member = oneOf.memberOfValue(this.registry, value) ?? abortFastPath();
  const copyMember = (depth: number): unknown =>
    depth > MAX_DEPTH ? abortFastPath() : copyShape(member.shape, value, this, references);
  return (
    isContainer(member) ? (enter(this, value, copyMember) ?? abortFastPath()) : copyMember(0)
  ) as Value;
}
