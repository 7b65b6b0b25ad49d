import path from "node:path";
import type { Node } from "jsonc-parser";
import { didYouMean } from "../suggest.js";
import { JsonFile } from "./json-file.js";

const TYPE_NAMES: Record<Node["type"], string> = {
  object: "an object",
  array: "a list",
  property: "a property",
  string: "a string",
  number: "a number",
  boolean: "a boolean",
  null: "null",
};

type Given<Key extends string> = Partial<Record<Key, Node>>;

/** A path from the configuration, as it is meant. */
export function tidyPath(written: string): string {
  return written.trim().replaceAll("\\", "/");
}

/** Reads the values of a configuration file. One that is wrong is reported, and left out. */
export class ConfigFile extends JsonFile {
  /** The values of an object by key, with unknown and repeated keys reported. */
  readEntries<Key extends string>(object: Node, known: readonly Key[]): Given<Key> {
    const values: Given<Key> = {};
    for (const property of object.children ?? []) {
      const [name, value] = property.children as [Node, Node];
      const key = known.find((candidate) => candidate === name.value);
      const first = key && values[key]?.parent?.children?.[0];
      if (key === undefined) {
        const message = `The configuration has an unknown key, ${JSON.stringify(name.value)}`;
        const advice = didYouMean(name.value.trim(), known) ?? "Remove it.";
        this.report("RF003", name, message, `${advice} The keys are ${known.join(", ")}.`);
      } else if (first) {
        const twice = this.report("RF004", name, `"${key}" is set twice`, "Keep one of the two.");
        twice.related = [{ site: this.siteOf(first), label: "first set here" }];
      } else {
        values[key] = value;
      }
    }
    return values;
  }

  /** Reports a value that is not what `subject` should be. `example` is JSON. */
  reportType(node: Node, subject: string, expected: string, example: string): undefined {
    const found = node.type === "string" ? JSON.stringify(node.value) : TYPE_NAMES[node.type];
    const message = `${subject} must be ${expected}, but it is ${found}`;
    this.report("RF005", node, message, `Write a value such as ${example}, or remove it.`);
    return undefined;
  }

  /** The setting `key`, which must be one of `choices` if it is given. */
  readChoice<Value>(
    node: Node | undefined,
    key: string,
    choices: readonly Value[],
  ): Value | undefined {
    if (!node || choices.includes(node.value)) return node?.value;
    const names = choices.map((choice) => JSON.stringify(choice));
    const expected = `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
    return this.reportType(node, `"${key}"`, expected, names[0]!);
  }

  /** Text without white space, as ids and module specifiers are. */
  readWord(node: Node, subject: string, example: string): string | undefined {
    if (node.type === "string" && /^[^\s\p{Cc}]+$/u.test(node.value)) return node.value;
    return this.reportType(node, subject, "a name without spaces", `"${example}"`);
  }

  /** An absolute path, from one that is relative to the file and has either kind of slash. */
  readPath(node: Node, key: string, example: string): string | undefined {
    // A control character is what a lone backslash leaves behind, as in "src\types".
    if (node.type !== "string" || !node.value.trim() || /\p{Cc}/u.test(node.value)) {
      return this.reportType(node, `"${key}"`, "a path, with forward slashes", `"${example}"`);
    }
    return path.resolve(path.dirname(this.file), tidyPath(node.value));
  }

  /** The items of a list. `example` is one of them. */
  readList(node: Node, key: string, items: string, example: string): Node[] {
    if (node.type === "array") return node.children!;
    return this.reportType(node, `"${key}"`, `a list of ${items}`, `["${example}"]`) ?? [];
  }
}
