import { isOneValue, type Data, type DataObject } from "../data/data.js";
import type { DocumentData } from "../data/document.js";
import { refuse } from "../error.js";
import { coreFaults } from "../problems/core-faults.js";

/** The longest list that counts as a short vector. */
const SHORT = 4;

function isScalar(data: Data): boolean {
  if (typeof data !== "object" || data === null) return true;
  return !Array.isArray(data) && isOneValue(data as DataObject) && !("$ref" in data);
}

function oneLine(data: Data): string {
  if (typeof data !== "object" || data === null) return JSON.stringify(data);
  if (Array.isArray(data)) return `[${data.map(oneLine).join(", ")}]`;
  const members = Object.entries(data).map(([name, value]) => member(name, oneLine(value)));
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

function member(name: string, text: string): string {
  return `${JSON.stringify(name)}: ${text}`;
}

function block(open: string, lines: string[], close: string, indent: string): string {
  if (lines.length === 0) return open + close;
  return `${open}\n${indent}  ${lines.join(`,\n${indent}  `)}\n${indent}${close}`;
}

function print(data: Data, indent: string): string {
  if (typeof data !== "object" || data === null) return JSON.stringify(data);
  const inner = `${indent}  `;
  if (Array.isArray(data)) {
    if (data.length <= SHORT && data.every(isScalar)) return oneLine(data);
    const items = data.map((item) => print(item, inner));
    return block("[", items, "]", indent);
  }
  if (isOneValue(data as DataObject)) return oneLine(data);
  const members = Object.entries(data).map(([name, value]) => member(name, print(value, inner)));
  return block("{", members, "}", indent);
}

/** The authoring form: one field a line, with references and short vectors on one line. */
function printIndented(document: DocumentData): string {
  const types = Object.entries(document.types).map(([id, entry]) => member(id, oneLine(entry)));
  const members = Object.entries(document).map(([name, value]) =>
    member(name, name === "types" ? block("{", types, "}", "  ") : print(value, "  ")),
  );
  return `${block("{", members, "}", "")}\n`;
}

export function printDocument(document: DocumentData, compact: boolean | undefined): string {
  try {
    return compact ? JSON.stringify(document) : printIndented(document);
  } catch (error) {
    // Plain data fails to print in one way only: engines cap the length of a string.
    return refuse("", coreFaults.tooLarge, error);
  }
}
