import { dependentSource } from "./dependents.js";
import { FLAGS, named } from "./description.js";
import type { ClassSpec, FieldSpec, Property, Schema, Type } from "./description.js";
import { LEAVES } from "./leaves.js";
import { JSON_SOURCE } from "./unions.js";

const quote = JSON.stringify;

function keySource(key: string): string {
  return /^[a-z$][\w$]*$/i.test(key) ? key : quote(key);
}

function wasTags(was: string[] = []): string {
  return was.length > 0 ? `\n/**\n${was.map((name) => ` * @was ${name}\n`).join("")} */\n` : "";
}

/** A marker's argument, if any of the options says something. */
function optionsSource(options: Record<string, unknown>): string {
  const text = quote(options, (_, value) =>
    value === false || value?.length === 0 ? undefined : value,
  );
  return text === "{}" ? "" : `(${text})`;
}

function propertiesSource(properties: Property[], first = ""): string {
  const members = properties.map(
    ({ key, type, optional, was }) =>
      `${wasTags(was)}${key === "next" ? "[NEXT]" : keySource(key)}${optional ? "?" : ""}: ${typeSource(type)};`,
  );
  return `{ ${first}${members.join(" ")} }`;
}

function typeSource(type: Type): string {
  switch (type.is) {
    case "leaf":
      return LEAVES[type.name].type;
    case "enum":
    case "interface":
      return type.name;
    case "literals":
      return type.members.map((member) => quote(member)).join(" | ");
    case "orNull":
      return `${typeSource(type.of)} | null`;
    case "orUndefined":
      return `${typeSource(type.of)} | undefined`;
    case "list":
      return `(${typeSource(type.of)})[]`;
    case "set":
      return `Set<${typeSource(type.of)}>`;
    case "record":
      return `Record<string, ${typeSource(type.of)}>`;
    case "map":
      return `Map<${typeSource(type.key)}, ${typeSource(type.of)}>`;
    case "tuple": {
      const items = type.items.map(typeSource);
      const spell = (item: string, at: number) => {
        if (type.rest !== undefined) return at === type.rest ? `...(${item})[]` : item;
        return at < type.required ? item : `(${item})?`;
      };
      return `[${items.map(spell).join(", ")}]`;
    }
    case "oneOf":
      return type.members.map(typeSource).join(" | ");
    case "json":
      return "Json";
    case "indexed":
      return propertiesSource(type.properties, `[key: string]: ${typeSource(type.of)}; `);
    case "object":
      return propertiesSource(type.properties);
    case "union":
      return type.variants
        .map((v) => propertiesSource(v.properties, `${keySource(type.tag)}: ${quote(v.tag)}; `))
        .join(" | ");
    case "struct":
    case "reference":
      return type.names.join(" | ");
  }
}

/** An expression of the type, unless that would need a reference. */
function initial(schema: Schema, type: Type): string | undefined {
  const all = (types: Type[]) => {
    const values = types.map((each) => initial(schema, each));
    return values.includes(undefined) ? undefined : values;
  };
  const object = (properties: Property[], first = "") => {
    const needed = properties.filter(({ optional }) => !optional);
    const values = all(needed.map((property) => property.type));
    const members = values?.map((value, at) => `[${quote(needed[at]!.key)}]: ${value}`);
    // The cast is for an optional `toString`, which the compiler finds on every literal.
    return members && `{ ${first}${members.join(", ")} } as never`;
  };
  switch (type.is) {
    case "leaf":
      return LEAVES[type.name].initial;
    case "enum":
      return `${type.name}[${quote(named(schema.enums, type.name).members[0]!.name)}]`;
    case "interface":
      return object(named(schema.interfaces, type.name).properties);
    case "literals":
      return quote(type.members[0]);
    case "orNull":
      return "null";
    case "orUndefined":
      // A default other than `undefined` shows whether a saved `undefined` comes back.
      return (type.of.is === "leaf" && initial(schema, type.of)) || "undefined";
    case "list":
      return "[]";
    case "set":
      return "new Set()";
    case "record":
      return "{}";
    case "map":
      return "new Map()";
    case "tuple": {
      const items = all(type.items.filter((_, at) => at !== type.rest).slice(0, type.required));
      return items && `[${items.join(", ")}]`;
    }
    case "oneOf":
      return initial(schema, type.members[0]!);
    case "json":
      return "null";
    case "indexed":
    case "object":
      return object(type.properties);
    case "union": {
      const { tag, properties } = type.variants[0]!;
      return object(properties, `${quote(type.tag)}: ${quote(tag)}, `);
    }
    case "struct":
      return `new ${type.names[0]}()`;
    case "reference":
      return undefined;
  }
}

function fieldSource(schema: Schema, field: FieldSpec): string {
  const options = optionsSource({ inline: field.inline, flags: field.flags, was: field.was });
  const marker = `@R.persistent${options.replace(/(?<="flags":)"(\w+)"/, "$1")}`;
  const [key, type, { form }] = [keySource(field.key), typeSource(field.type), field];
  const value = initial(schema, field.type);
  if (field.dependent) return dependentSource(field, marker);
  if (form === "optional") return `${marker} ${key}?: ${type};`;
  if (form === "required" || !value) return `${marker} ${key}!: ${type};`;
  if (form !== "accessor") return `${marker} ${form} ${key}: ${type} = ${value};`;
  const behind = quote(`behind ${field.key}`);
  return `${behind}: ${type} = ${value};
  ${marker} get ${key}(): ${type} { return this[${behind}]; }
  set ${key}(value: ${type}) { this[${behind}] = value; }`;
}

function classSource(schema: Schema, spec: ClassSpec): string {
  const { name, kind, base, fields, was, retired, steps = [] } = spec;
  const options = optionsSource({ was, retired, version: steps.length > 0 && steps.length + 1 });
  const methods = steps.map((body, at) => `${at + 2}(fields) { ${body} }`).join(", ");
  const migrations = methods && `  static migrations: R.Migrations = { ${methods} };\n`;
  const lines = fields.map((field) => `  ${fieldSource(schema, field)}\n`).join("");
  return `@R.${kind}${options}\nexport class ${name}${base ? ` extends ${base}` : ""} {\n${migrations}${lines}}`;
}

/** The schema as one TypeScript module. */
export function toSource(schema: Schema): string {
  return [
    // Only generated code is on trial, and nothing here reads its private fields.
    `// @ts-nocheck\nimport * as R from "reflectory";`,
    `const NEXT = "next";`,
    JSON_SOURCE,
    ...Object.entries(FLAGS).map(([name, bits]) => `const ${name} = ${bits};`),
    ...schema.enums.map(({ name, members, isObject }) => {
      const lines = members.map(
        (member) =>
          `${wasTags(member.was)}${keySource(member.name)}${isObject ? ":" : " ="} ${quote(member.value)}`,
      );
      if (isObject) {
        return `export const ${name} = { ${lines.join(", ")} } as const;
export type ${name} = (typeof ${name})[keyof typeof ${name}];`;
      }
      return `export enum ${name} { ${lines.join(", ")} }`;
    }),
    ...schema.interfaces.map((s) => `export interface ${s.name} ${propertiesSource(s.properties)}`),
    ...schema.classes.map((spec) => classSource(schema, spec)),
  ].join("\n\n");
}
