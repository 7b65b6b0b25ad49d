// Prints a new value on one line, with the names and the quotes of the file that it goes into.
import type { ts } from "@ts-morph/common";
import { isIdentifier, type ChoiceMember, type ChoiceShape } from "../../generator/internal.js";
import { CannotKeep, type Code, type Entry, type FlagsCode } from "./code.js";
import { quoted, spell } from "./literals.js";
import type { Members } from "./members.js";
import type { Named } from "./sources.js";

export interface Printer {
  quote: string;
  members: Members;
  /** The expression for a global or a declaration, which may add an import. */
  nameOf(wanted: Named | string): string;
}

/**
 * `like` is the expression that it replaces or stands beside.
 * @throws {CannotKeep}
 */
export function print(code: Code, printer: Printer, like?: ts.Node): string {
  const all = (codes: Code[]): string => codes.map((each) => print(each, printer)).join(", ");
  switch (code.kind) {
    case "literal": {
      const text = like?.getText() ?? "";
      const isHex = code.isHex && !/^0x/i.test(text);
      return spell(code.value, isHex ? "0x000000" : text, printer.quote);
    }
    case "member":
      return printMember(code.choice, code.member, printer);
    case "flags":
      return printFlags(code, printer);
    case "list":
      return `[${all(code.items)}]`;
    case "object": {
      const entries = code.entries.map((entry) => printEntry(entry, printer));
      return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
    }
    case "new":
      return `new ${printer.nameOf(code.type)}(${all(code.forms[0]!)})`;
    case "unwritable":
      throw new CannotKeep(`the value holds ${code.what}, which cannot be written as a literal`);
  }
}

export function printEntry({ key, value }: Entry, printer: Printer, like?: ts.Node): string {
  const name =
    isIdentifier(key) || /^(0|[1-9]\d{0,14})$/.test(key) ? key : quoted(key, printer.quote);
  // Written plainly, this key would set the object's prototype.
  const safe = key === "__proto__" ? `[${quoted(key, printer.quote)}]` : name;
  return `${safe}: ${print(value, printer, like)}`;
}

function printMember(choice: ChoiceShape, member: ChoiceMember, printer: Printer): string {
  const { name, value } = member;
  const holder = printer.members.holderOf(choice, member);
  if (holder)
    return (
      printer.nameOf(holder) +
      (isIdentifier(name) ? `.${name}` : `[${quoted(name, printer.quote)}]`)
    );
  const isEnumMember = name !== String(value) && !choice.oldValues;
  if (isEnumMember) throw new CannotKeep(`it is not clear which enum has \`${name}\``);
  return spell(value, "", printer.quote);
}

function printFlags({ choice, members, mask }: FlagsCode, printer: Printer): string {
  const named =
    mask === 0 ? choice.members.filter(({ value }) => value === 0).slice(0, 1) : members;
  const bits = named.reduce((all, { value }) => all | (value as number), 0);
  const parts = named.map((member) => printMember(choice, member, printer));
  if (Object.is(mask, named.length === 1 ? named[0]!.value : bits)) return parts.join(" | ") || "0";
  // The operator has 32 bits.
  const isCombined = Object.is(bits | mask, mask);
  const rest = spell(isCombined ? mask & ~bits : mask, "0x0", printer.quote);
  return [...(isCombined ? parts : []), rest].join(" | ");
}
