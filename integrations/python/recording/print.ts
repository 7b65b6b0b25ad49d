// The recorded module. Its own names have a `$`, which no name in Python can have.
import path from "node:path";
import { importPath } from "../../../generator/internal.js";
import { TriggerRef, type Parameter } from "../../../runtime/index.js";
import { valueNameOf } from "../host.js";
import { HOOKS, RECORD_FORMAT } from "../record.js";
import type { Extension } from "./describe.js";
import { fingerprintOf, type Script } from "./find.js";

export const HEADER = "// Written by `reflectory python` from the game's scripts. Do not edit.";

/** Keeps one parameter a line, and the file right under any formatter's settings. */
const AS_IT_IS = "// prettier-ignore";

const PLAIN_TYPES: Record<string, string> = {
  STRING: "string",
  DOUBLE: "number",
  LONG: "number",
  BOOLEAN: "boolean",
};

function property(key: string): string {
  if (key === "__proto__") return `["__proto__"]`;
  return /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);
}

function literal(value: unknown): string {
  if (typeof value === "bigint") return `BigInt("${value}")`;
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const parts = (): string => Object.values(value).map(literal).join(", ");
  if (Array.isArray(value)) return `[${parts()}]`;
  const name = value instanceof TriggerRef ? "TriggerRef" : valueNameOf(value);
  if (name) return `new $.${name}(${parts()})`;
  const entries = Object.entries(value).map(([key, item]) => `${property(key)}: ${literal(item)}`);
  return `{ ${entries.join(", ")} }`;
}

function typeOf({ valueType, value, options, isSet, nullable, bigint, types }: Parameter): string {
  const [id] = types ?? [];
  const isOurs = /^reflectory:(Vec[234]|Quat|Color|Transform|TriggerRef)$/.test(id ?? "");
  let type = bigint ? "bigint" : (PLAIN_TYPES[valueType] ?? "object");
  if (options) type = options.map(literal).join(" | ");
  else if (isOurs) type = id!.replace("reflectory:", "$.");
  else if (Array.isArray(value) || valueType.endsWith("_ARRAY")) type = "number[]";
  return type + (nullable ? " | null" : "") + (isSet ? "" : " | undefined");
}

/** JavaScript reserves lower-case words alone, and the module needs a few globals. */
export function exportsOf({ name }: Extension): { type: string; binding: string } {
  const type = /^([a-z]+|URL|BigInt|NaN|Infinity|Object)$/.test(name) ? `${name}$` : name;
  return { type, binding: `${name}$type` };
}

function printClass(extension: Extension): string[] {
  const { script, name, methods, parameters, options } = extension;
  const { type, binding } = exportsOf(extension);
  const callable = methods.filter((method) => !HOOKS.has(method));
  return [
    "",
    AS_IT_IS,
    `export class ${type} extends $base({`,
    `  script: ${literal(script.name)},`,
    `  name: ${literal(name)},`,
    `  methods: ${literal(methods)},`,
    "  parameters: () => [",
    ...parameters.map((entry) => `    ${literal(entry)},`),
    "  ],",
    "}) {",
    ...parameters.map((entry) => `  declare ${property(entry.key)}: ${typeOf(entry)};`),
    ...callable.map((method) => `  declare ${property(method)}: (...given: unknown[]) => unknown;`),
    "}",
    AS_IT_IS,
    `export const ${binding} = $.defineHandWrittenType(${type}, ${literal(options)});`,
  ];
}

export function fingerprintLine(scripts: readonly Script[], record: string): string {
  return `// Scripts: ${fingerprintOf(scripts, record)}`;
}

export function printRecord(
  record: string,
  scripts: readonly Script[],
  extensions: readonly Extension[],
): string {
  const head = [HEADER, fingerprintLine(scripts, record)];
  if (extensions.length === 0) return [...head, "export {};", ""].join("\n");
  const entries = scripts.map(({ name, asset, location, file }) => {
    const relative = importPath(path.dirname(record), file).replace(/[%#?]/g, encodeURIComponent);
    // Bundlers know this very form, and ship the file that it names.
    const url = `new URL(${literal(relative)}, (import.meta as $Meta).url)`;
    return `  ${property(name)}: { asset: ${literal(asset)}, location: ${literal(location)}, url: () => ${url} },`;
  });
  return [
    ...head,
    `import * as $ from "reflectory";`,
    `import * as $python from "reflectory/python";`,
    "",
    // A project need not have the types of any host.
    AS_IT_IS,
    "declare const URL: new (path: string, base: string) => { href: string };",
    AS_IT_IS,
    "type $Meta = ImportMeta & { url: string };",
    "",
    AS_IT_IS,
    `const $base = $python.recordedScripts(${RECORD_FORMAT}, {`,
    ...entries,
    "});",
    ...extensions.flatMap(printClass),
    "",
  ].join("\n");
}
