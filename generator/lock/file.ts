import jsonc from "jsonc-parser";
import { siteAt, Stop } from "../diagnostics/stop.js";
import { definedOnly } from "../scan/collections.js";
import {
  isMarked,
  isRecord,
  LOCK_FORMAT,
  own,
  SCALARS,
  type Forms,
  type Json,
  type Lock,
} from "./lock.js";
import { MAX_NESTING, parsePlainJson } from "./plain-json.js";

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([key, each]) => `${JSON.stringify(key)}: ${oneLine(each)}`,
  );
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** Whether a path leads to a field. `path` starts within a class or a step's snapshot. */
function isFieldPath([key, ...rest]: string[]): boolean {
  if (key === "fields" || key === "inputs" || key === "outputs") return rest.length === 1;
  if (key === "objects") return rest.length === 2;
  if (key === "from" || key === "makes") return isFieldPath(rest);
  return ["steps", "structs", "subclasses"].includes(key!) && isFieldPath(rest.slice(1));
}

function print(value: unknown, path: string[]): string {
  const indent = "  ".repeat(path.length);
  const isOneField = path[0] === "cvars" ? path.length === 2 : isFieldPath(path.slice(2));
  const listed = path.length === 1 && path[0] === "accepted";
  if ((!isRecord(value) && !listed) || isOneField || Object.keys(value as Json).length === 0)
    return oneLine(value);
  const lines = Object.entries(value as Json).map(
    ([key, each]) =>
      `${indent}  ${listed ? "" : `${JSON.stringify(key)}: `}${print(each, [...path, key])}`,
  );
  return `${listed ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${listed ? "]" : "}"}`;
}

/** One field a line, so that a diff of the file reads as a list of changes. */
export function printLock(lock: Lock): string {
  const { reflectoryLock, retired, retiredCvars, accepted, classes, cvars } = lock;
  const ordered = { reflectoryLock, retired, retiredCvars, accepted, classes, cvars };
  return `${print(definedOnly(ordered), [])}\n`;
}

function isNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}

function hasOldValuesIn({ oldValues = [] }: Json, was: string[]): boolean {
  const isFormer = (value: unknown): boolean =>
    typeof value !== "object" && was.includes(String(value));
  return Array.isArray(oldValues) && oldValues.every(isFormer);
}

/** `unions` has the names of the unions around the type. */
function isType(type: unknown, objects: unknown, unions: unknown[] = []): boolean {
  if (!isRecord(type)) return SCALARS.includes(type as never);
  const { was = {}, required = 0, rest = 0 } = type;
  const one = (inner: unknown): boolean => isType(inner, objects, [...unions, type.name]);
  const pair = (inner: unknown): boolean =>
    Array.isArray(inner) && inner.length === 2 && inner.every(one);
  const text = (inner: unknown): boolean => typeof inner === "string";
  const defined = (name: unknown): boolean =>
    typeof name === "string" && isRecord(objects) && own(objects, name) !== undefined;
  const forms: Record<keyof Forms, (inner: unknown) => boolean> = {
    asset: text,
    enum: (inner) =>
      isNames(inner) &&
      isRecord(was) &&
      isNames(Object.values(was)) &&
      hasOldValuesIn(type, Object.keys(was)),
    literals: (inner) => Array.isArray(inner) && inner.every((each) => typeof each !== "object"),
    optional: one,
    nullable: one,
    list: one,
    set: (inner) =>
      one(inner) && (!("flags" in type) || (type.flags === true && "enum" in Object(inner))),
    typedArray: text,
    tuple: (inner) =>
      Array.isArray(inner) && inner.every(one) && [required, rest].every(Number.isInteger),
    map: pair,
    record: pair,
    object: defined,
    union: (inner) => isNames(inner) && inner.every(defined) && text(type.tag),
    oneOf: (inner) =>
      Array.isArray(inner) && inner.every((each) => one(each) && !isMarked(each, "recursion")),
    recursion: (inner) => text(inner) && unions.includes(inner),
    indexed: (inner) => pair(inner) && defined(type.members),
    struct: isNames,
    reference: isNames,
    value: (inner) => text(inner) && (type.stored === undefined || one(type.stored)),
  };
  const [form, ...others] = Object.entries(forms).filter(([name]) => name in type);
  return form !== undefined && others.length === 0 && form[1](type[form[0]]);
}

function isField(field: unknown, objects: Json): boolean {
  if (!isRecord(field)) return false;
  const { type, was = [], min = 0, max = 0, default: text = "", becomes = "" } = field;
  const hasLimits = typeof min === "number" && typeof max === "number";
  return (
    isType(type, objects) &&
    isNames(was) &&
    hasOldValuesIn(field, was) &&
    hasLimits &&
    isNames([text, becomes])
  );
}

type Fault = string[] | undefined;

/** The first fault among the entries of a record that may be absent, with the path to it. */
function faultAmong(record: unknown, faultOf: (entry: unknown, key: string) => Fault): Fault {
  if (!isRecord(record)) return record === undefined ? undefined : [];
  for (const [key, entry] of Object.entries(record)) {
    const fault = faultOf(entry, key);
    if (fault) return [key, ...fault];
  }
  return undefined;
}

function faultInVersions(versions: unknown): Fault {
  return faultAmong(versions, (each) => (Number.isInteger(each) ? undefined : []));
}

function faultInFields(table: unknown, objects: Json): Fault {
  return faultAmong(table, (field) => (isField(field, objects) ? undefined : []));
}

function faultInPort(port: unknown): Fault {
  const { kind, was = [] } = Object(port) as Json;
  return typeof kind === "string" && isNames(was) ? undefined : [];
}

function faultInStep(step: unknown, version: string): Fault {
  if (!isRecord(step) || !/^\d+$/.test(version) || !isNames(step.gone ?? [])) return [];
  return faultAmong(step, (part, key) => {
    if (key === "versions") return faultInVersions(part);
    if (key === "subclasses") return faultAmong(part, faultInSnapshot);
    return key === "from" || key === "makes" ? faultInSnapshot(part) : undefined;
  });
}

/** A class is a snapshot with more keys. */
function faultInSnapshot(entry: unknown): Fault {
  const { bases, was, retired, fields, objects = {} } = Object(entry) as Json;
  const lists = [bases, was, retired].every((names) => isNames(names ?? []));
  if (!lists || !isRecord(fields) || !isRecord(objects)) return [];
  if (!Object.values(objects).every(isRecord)) return [];
  return faultAmong(entry, (part, key) => {
    if (key === "fields") return faultInFields(part, objects);
    if (key === "objects") return faultAmong(part, (table) => faultInFields(table, objects));
    if (key === "inputs" || key === "outputs") return faultAmong(part, faultInPort);
    if (key === "structs") return faultAmong(part, faultInSnapshot);
    if (key === "steps") return faultAmong(part, faultInStep);
    return key === "joined" ? faultInVersions(part) : undefined;
  });
}

function faultInClass(entry: unknown): Fault {
  const { kind, version } = Object(entry) as Json;
  return typeof kind === "string" && Number.isInteger(version) ? faultInSnapshot(entry) : [];
}

/** The path of the first entry that no version of Reflectory would have written. */
function findFault(lock: Json): Fault {
  if (!isRecord(lock.classes)) return ["classes"];
  for (const key of ["retired", "retiredCvars", "accepted"])
    if (!isNames(lock[key] ?? [])) return [key];
  return faultAmong(lock, (part, key) => {
    if (key === "cvars") return faultInFields(part, {});
    return key === "classes" ? faultAmong(part, faultInClass) : undefined;
  });
}

/** A lock leaves out what is not there, so it has no `null` but in a default. */
function findNull(node: jsonc.Node): jsonc.JSONPath | undefined {
  if (node.type === "property" && node.children![0]!.value === "initial") return undefined;
  if (node.type === "null") return jsonc.getNodePath(node);
  return node.children?.map(findNull).find((path) => path !== undefined);
}

function isTooDeep(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[[\]{}]/g)) {
    if (token === "]" || token === "}") depth--;
    else if (token.length === 1 && ++depth > MAX_NESTING) return true;
  }
  return false;
}

/** A merge can leave a name twice without a conflict, and the second would hide the first. */
function findRepeat({ type, children = [] }: jsonc.Node): jsonc.Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const name = type === "object" ? child.children![0]! : undefined;
    if (name && seen.has(name.value)) return name;
    seen.add(name?.value);
    const inner = findRepeat(child);
    if (inner) return inner;
  }
  return undefined;
}

/**
 * `name` says which lock it is in messages, and `file` where it lies if it is on disk.
 * @throws {Stop} if the text is no lock that this version can read.
 */
export function parseLock(text: string, name: string, file?: string): Lock {
  const plain = parsePlainJson(text);
  if (isRecord(plain) && plain.reflectoryLock === LOCK_FORMAT && !findFault(plain))
    return plain as unknown as Lock;

  const restore = "Restore it from version control. Only `reflectory lock` should change it.";
  const stop = (cause: string, offset?: number, length?: number, remedy = restore): never => {
    const site = file && offset !== undefined ? siteAt(file, text, offset, length) : undefined;
    throw new Stop("RF803", `${name} ${cause}`, remedy, site);
  };
  const conflict = /^(<{7}|>{7})(?!\S)/m.exec(text);
  if (conflict) {
    const remedy =
      "Take the side of the branch that you are merging into, then run `reflectory lock`.";
    stop("has merge-conflict markers", conflict.index, 7, remedy);
  }
  if (text.trim() === "") stop("is empty");
  const errors: jsonc.ParseError[] = [];
  if (isTooDeep(text)) stop("is nested too deeply");
  const tree = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0] || !tree) return stop("is not valid JSON", errors[0]?.offset);
  const repeated = findRepeat(tree);
  if (repeated) stop(`has \`${repeated.value}\` twice`, repeated.offset, repeated.length);
  const lock: unknown = JSON.parse(JSON.stringify(jsonc.getNodeValue(tree)));
  if (!isRecord(lock) || !Number.isInteger(lock.reflectoryLock) || Number(lock.reflectoryLock) < 1)
    return stop("is not a Reflectory lock");
  if (Number(lock.reflectoryLock) > LOCK_FORMAT) {
    const message = `${name} has format ${lock.reflectoryLock}, which is newer than ${LOCK_FORMAT}`;
    throw new Stop("RF803", message, "Update Reflectory.");
  }
  const fault = findNull(tree) ?? findFault(lock);
  if (!fault) return lock as unknown as Lock;
  const node = jsonc.findNodeAtLocation(tree, fault);
  return stop(`is malformed at \`${fault.join(".")}\``, node?.offset);
}
