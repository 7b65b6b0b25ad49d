import { Instance, typesIn, type Field, type Holder, type Member } from "./model.js";
import type { Named, Step, Type, Value } from "./model.js";

const text = JSON.stringify;
const tags = ({ was }: Named) => was.map((name) => `/** @was ${name} */ `).join("");

function options(all: Record<string, unknown>): string {
  const given = Object.entries(all).filter(([, value]) => value && String(value) !== "");
  return given.length > 0 ? `(${text(Object.fromEntries(given))})` : "";
}

export function listSource(form: string, items: string[]): string {
  return form === "record" ? `{ ${items.map((item, at) => `${at}: ${item}`)} }` : `[${items}]`;
}

function typeSource(type: Type): string {
  if (type.is === "list") {
    const of = typeSource(type.of);
    return { array: `(${of})[]`, pair: `[${of}, ${of}]`, record: `Record<string, ${of}>` }[
      type.form
    ];
  }
  if (type.is === "orNone") return `${typeSource(type.of)} | ${type.none}`;
  if (type.is === "map") return `Map<${type.key.name}, ${typeSource(type.of)}>`;
  return "holder" in type ? type.holder.name : "name" in type ? type.name : type.is;
}

function valueSource(value: Value, type: Type): string {
  if (type.is === "orNone") return value === null ? `${type.none}` : valueSource(value, type.of);
  if (type.is === "list") {
    const items = (value as Value[]).map((each) => valueSource(each, type.of));
    return listSource(type.form, items);
  }
  if (type.is === "value") return `new ${type.name}(${value})`;
  if (type.is === "map") return "new Map()";
  if (type.is === "enum") return `${type.name}.${(value as Member).name}`;
  if (type.is === "literals") return text((value as Member).name);
  if (!(value instanceof Instance)) return text(value);
  if (value.holder.kind === "struct") return `new ${value.holder.name}()`;
  return `{ ${[...value.values].map(([field, each]) => `${field.name}: ${valueSource(each, field.type)}`)} }`;
}

function fieldSource({ name, was, max, type, initial }: Field): string {
  return `@persistent${options({ was, max })} ${name}: ${typeSource(type)} = ${valueSource(initial, type)};`;
}

function cvarSource({ name, was, type, initial }: Field): string {
  return `@cvar("${name}", ${text({ was })}) static ${name}: ${typeSource(type)} = ${valueSource(initial, type)};`;
}

function stepSource({ makes, removes }: Step, at: number, isTyped?: boolean): string {
  const made = `{ ${makes.map(([name, code]) => `${name}: ${code}`).join(", ")} }`;
  if (isTyped) return `\n    ${at + 2}: (old) => (${made}),`;
  const deletions = removes.map((name) => ` delete old.${name};`).join("");
  return `\n    ${at + 2}(old) { Object.assign(old, ${made});${deletions} },`;
}

function holderSource(holder: Holder): string {
  const { kind, name, was, retired, fields, steps, base, isAbstract, isTyped } = holder;
  if (kind === "interface") {
    const properties = fields.map((each) => `${tags(each)}${each.name}: ${typeSource(each.type)};`);
    return `export interface ${name} {\n  ${properties.join("\n  ")}\n}`;
  }
  if (kind === "cvars")
    return `export class ${name} {\n  ${fields.map(cvarSource).join("\n  ")}\n}`;
  const marker = `@${kind}${options({ was, retired, version: steps.length && steps.length + 1 })}`;
  const head = `export ${isAbstract ? "abstract " : ""}class ${name}${base ? ` extends ${base.name}` : ""}`;
  const table = `{${steps.map((step, at) => stepSource(step, at, isTyped)).join("")}\n  }`;
  const migrations = `static migrations: Migrations = ${isTyped ? `defineMigrations<Migrations>(${table})` : table};`;
  const members = [...(steps.length > 0 ? [migrations] : []), ...fields.map(fieldSource)];
  return `${marker} ${head} {\n  ${members.join("\n  ")}\n}`;
}

/** The module that declares these classes and interfaces, their enums and their value types. */
export function toSource(holders: Holder[], shipped: Holder[] = []): string {
  const types = holders.flatMap(({ fields }) => fields.flatMap(({ type }) => typesIn(type)));
  const choices = [...new Set(types)].flatMap((type) => {
    if (type.is === "value") {
      return `export class ${type.name} { constructor(public n = 0) {} }
export const of${type.name} = defineValueType(${type.name}, { id: "${type.id}", toData: ({ n }) => n, fromData: (n) => new ${type.name}(n) });`;
    }
    if (type.is === "literals")
      return `export type ${type.name} = ${type.members.map(({ name }) => text(name)).join(" | ")};`;
    if (type.is !== "enum") return [];
    const members = type.members.map((each) => `${tags(each)}${each.name} = ${text(each.value)},`);
    return `export enum ${type.name} {\n  ${members.join("\n  ")}\n}`;
  });
  const imports = [
    `import { actor, component, cvar, defineMigrations, defineValueType, persistent, struct, trigger } from "reflectory";`,
    `import type { Int, Migrations } from "reflectory";`,
    ...(shipped.length > 0 ? [`import { ${shipped.map(({ name }) => name)} } from "kit";`] : []),
  ];
  return [...imports, ...choices, ...holders.map(holderSource)].join("\n");
}
