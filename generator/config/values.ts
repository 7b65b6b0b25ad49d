import path from "node:path";
import type { Node } from "jsonc-parser";
import { didYouMean } from "../suggest.js";
import type { JsonFile } from "./json-file.js";

const TYPE_NAMES: Record<Node["type"], string> = {
  object: "an object",
  array: "a list",
  property: "a property",
  string: "a string",
  number: "a number",
  boolean: "a boolean",
  null: "null",
};

/** The values of an object by key, with unknown and repeated keys reported. */
export function readEntries<Key extends string>(
  json: JsonFile,
  object: Node,
  known: readonly Key[],
): Partial<Record<Key, Node>> {
  const values: Partial<Record<Key, Node>> = {};
  for (const property of object.children ?? []) {
    const [name, value] = property.children as [Node, Node];
    const key = known.find((candidate) => candidate === name.value);
    const first = key && values[key]?.parent?.children?.[0];
    if (key === undefined) {
      const message = `The configuration has an unknown key, ${JSON.stringify(name.value)}`;
      json.report("RF003", name, message, suggestKey(name.value, known));
    } else if (first) {
      const repeated = json.report("RF004", name, `"${key}" is set twice`, "Keep one of the two.");
      repeated.related = [{ site: json.siteOf(first), label: "first set here" }];
    } else {
      values[key] = value;
    }
  }
  return values;
}

function suggestKey(unknown: string, known: readonly string[]): string {
  const advice = didYouMean(unknown.trim(), known) ?? "Remove it.";
  return `${advice} The keys are ${known.join(", ")}.`;
}

/** Reports a value that is not what `subject` should be. `example` is JSON. */
export function reportType(
  json: JsonFile,
  node: Node,
  subject: string,
  expected: string,
  example: string,
): undefined {
  const found = node.type === "string" ? JSON.stringify(node.value) : TYPE_NAMES[node.type];
  const message = `${subject} must be ${expected}, but it is ${found}`;
  json.report("RF005", node, message, `Write a value such as ${example}, or remove it.`);
  return undefined;
}

/** The setting `key`, which must be one of `choices` if it is given. */
export function readChoice<Key extends string, Choice>(
  json: JsonFile,
  given: Partial<Record<Key, Node>>,
  key: Key,
  choices: readonly Choice[],
): Choice | undefined {
  const node = given[key];
  if (!node || choices.includes(node.value)) return node?.value;
  const names = choices.map((choice) => JSON.stringify(choice));
  const expected = `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
  return reportType(json, node, `"${key}"`, expected, names[0]!);
}

/** Text without white space, as ids and module specifiers are. */
export function readWord(
  json: JsonFile,
  node: Node,
  subject: string,
  example: string,
): string | undefined {
  if (node.type === "string" && /^[^\s\p{Cc}]+$/u.test(node.value)) return node.value;
  return reportType(json, node, subject, "a name without spaces", `"${example}"`);
}

/** An absolute path, from one that is relative to the file and has either kind of slash. */
export function readPath(
  json: JsonFile,
  node: Node,
  key: string,
  example: string,
): string | undefined {
  // A control character is what a lone backslash leaves behind, as in "src\types".
  if (node.type !== "string" || !node.value.trim() || /\p{Cc}/u.test(node.value)) {
    return reportType(json, node, `"${key}"`, "a path, with forward slashes", `"${example}"`);
  }
  return path.resolve(path.dirname(json.file), tidyPath(node.value));
}

/** A path from the configuration, as it is meant. */
export function tidyPath(written: string): string {
  return written.trim().replaceAll("\\", "/");
}

export function readRetired(json: JsonFile, node: Node): string[] {
  if (node.type !== "array") {
    reportType(json, node, '"retired"', "a list of class ids", '["OldTurret"]');
    return [];
  }
  const ids = (node.children ?? []).flatMap((item) => {
    return readWord(json, item, "A retired id", "OldTurret") ?? [];
  });
  return [...new Set(ids)];
}

/** A template's name gives its output's, so no two may have one. */
export function readTemplates(json: JsonFile, node: Node): string[] {
  const example = "tools/catalog.md.hbs";
  if (node.type !== "array") {
    reportType(json, node, '"templates"', "a list of files", `["${example}"]`);
    return [];
  }
  const names = new Set<string>();
  return (node.children ?? []).flatMap((item) => {
    const file = readPath(json, item, "templates", example);
    if (!file) return [];
    const name = path.basename(file);
    if (/.\.[^.]+\.hbs$/.test(name) && !names.has(name.toLowerCase())) {
      names.add(name.toLowerCase());
      return file;
    }
    const wanted = "a file with a name of its own, its output's extension and then .hbs";
    return reportType(json, item, "A template", wanted, `"${example}"`) ?? [];
  });
}
