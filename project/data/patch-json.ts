// Changes JSON text to say another value. What stays the same keeps its bytes, and every comment between members stays.
import jsonc, { type Edit, type Node } from "jsonc-parser";
import {
  isPlain,
  parseJson,
  sameData,
  type Data,
  type DataObject,
} from "../../runtime/internal.js";

/** A value on one line, as people write it. */
function print(value: Data): string {
  if (Array.isArray(value)) return `[${value.map(print).join(", ")}]`;
  if (!isPlain(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(printMember);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

function printMember([key, value]: [string, Data]): string {
  return `${JSON.stringify(key)}: ${print(value)}`;
}

const endOf = ({ offset, length }: Node): number => offset + length;
const keyOf = (property: Node): string => property.children![0]!.value as string;
const valueOf = (property: Node): Node => property.children![1]!;
const isMarkerKey = (key: string): boolean => /^\$(?!\$)/.test(key);

/** The key that each property has in `value`. One whose key has gone takes a new key that plainly follows it. */
function pairKeys(properties: Node[], value: DataObject): Map<Node, string> {
  const paired = new Map(
    properties
      .filter((each) => Object.hasOwn(value, keyOf(each)))
      .map((each) => [each, keyOf(each)]),
  );
  const known = new Set(paired.values());
  const before = properties.filter((each) => !isMarkerKey(keyOf(each)));
  const after = Object.keys(value).filter((key) => !isMarkerKey(key));
  const added = new Set(after.filter((key) => !known.has(key)));
  const rules: ((property: Node, key: string) => boolean)[] = [
    (property, key) => sameData(jsonc.getNodeValue(valueOf(property)) as Data, value[key]),
    (property, key) => before.indexOf(property) === after.indexOf(key),
    () => added.size === 1 && before.filter((each) => !paired.has(each)).length === 1,
  ];
  for (const follows of rules) {
    for (const property of before) {
      const key = paired.has(property)
        ? undefined
        : [...added].find((each) => follows(property, each));
      if (key === undefined) continue;
      paired.set(property, key);
      added.delete(key);
    }
  }
  return paired;
}

class Patch {
  readonly edits: Edit[] = [];
  readonly #lineEnd: string;

  constructor(private readonly text: string) {
    this.#lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  }

  value(node: Node, value: Data): void {
    const members = node.children ?? [];
    if (node.type === "array" && Array.isArray(value)) {
      const kept = members.slice(0, value.length);
      kept.forEach((item, index) => this.value(item, value[index]!));
      this.#members(node, new Set(kept), [], value.slice(kept.length).map(print));
    } else if (node.type === "object" && isPlain(value)) {
      const paired = pairKeys(members, value);
      for (const [property, key] of paired) {
        if (key !== keyOf(property)) this.#replace(property.children![0]!, JSON.stringify(key));
        this.value(valueOf(property), value[key]!);
      }
      const taken = new Set(paired.values());
      const added = Object.entries(value).filter(([key]) => !taken.has(key));
      const printed = (isFirst: boolean): string[] =>
        added.filter(([key]) => isMarkerKey(key) === isFirst).map(printMember);
      this.#members(node, new Set(paired.keys()), printed(true), printed(false));
    } else if (node.children || node.value !== value) this.#replace(node, print(value));
  }

  /** Removes the members that are not `kept`, and adds others before and after them. */
  #members(node: Node, kept: Set<Node>, first: string[], last: string[]): void {
    const { text } = this;
    const members = node.children!;
    if (kept.size === members.length && first.length + last.length === 0) return;
    for (const member of members) if (!kept.has(member)) this.#remove(member);
    const closer = endOf(node) - 1;
    const end = this.#spaceBefore(closer);
    const gap = this.#gapIn(node);
    const endsInComma = members.length > 0 && this.#commaAfter(members.at(-1)!) !== undefined;
    const final = members.findLast((member) => kept.has(member));
    const appended = final ? last : [...first, ...last];
    if (final) {
      const comma = this.#commaAfter(final);
      const needsComma = endsInComma || last.length > 0;
      if (comma === undefined && needsComma) this.#insert(endOf(final), ",");
      if (comma !== undefined && !needsComma) this.#replace({ offset: comma, length: 1 }, "");
    }
    if (final && first.length > 0) {
      const start = node.offset + 1;
      const rest = /^[ \t]*(\/\/[^\r\n]*)?(?=[\r\n])/.exec(text.slice(start, members[0]!.offset));
      const [lead, trail] = /\s/.test(text[start]!) || rest ? [gap, ""] : ["", gap];
      this.#insert(
        start + (rest?.[0].length ?? 0),
        first.map((each) => `${lead}${each},${trail}`).join(""),
      );
    }
    if (appended.length === 0) return;
    const isBare = !final && gap === " ";
    const padding = isBare && node.type === "object" && end === closer ? " " : "";
    const lead = isBare && node.type === "array" ? "" : gap;
    this.#insert(end, lead + appended.join(`,${gap}`) + (endsInComma ? "," : "") + padding);
  }

  /** What comes before a new member: a space, or a new line where the members have their own. */
  #gapIn(node: Node): string {
    const { text } = this;
    const indentAt = (offset: number): string | undefined =>
      /\n([ \t]*)$/.exec(text.slice(this.#spaceBefore(offset), offset))?.[1];
    const own = node
      .children!.map(({ offset }) => indentAt(offset))
      .findLast((each) => each !== undefined);
    const closing = indentAt(endOf(node) - 1);
    if (own === undefined && closing === undefined) return " ";
    return this.#lineEnd + (own ?? closing + (/\n([ \t]+)/.exec(text)?.[1] ?? "  "));
  }

  #remove(member: Node): void {
    const { text } = this;
    const comma = this.#commaAfter(member);
    const isJoined = comma === endOf(member);
    if (comma !== undefined && !isJoined) this.#replace({ offset: comma, length: 1 }, "");
    const end = endOf(member) + Number(isJoined);
    const start = this.#spaceBefore(member.offset);
    // The line break before it may end a comment, so it goes only if another follows.
    const isLast = /^[ \t]*[\r\n]/.test(text.slice(end, end + 200));
    const offset =
      isLast || !text.slice(start, member.offset).includes("\n") ? start : member.offset;
    this.#replace({ offset, length: end - offset }, "");
  }

  #spaceBefore(offset: number): number {
    let start = offset;
    while (/\s/.test(this.text[start - 1]!)) start--;
    return start;
  }

  #commaAfter(member: Node): number | undefined {
    const scanner = jsonc.createScanner(this.text, true);
    scanner.setPosition(endOf(member));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  #replace({ offset, length }: Pick<Node, "offset" | "length">, content: string): void {
    this.edits.push({ offset, length, content });
  }

  #insert(offset: number, content: string): void {
    this.#replace({ offset, length: 0 }, content);
  }
}

/** `text`, which `parseJson` takes, changed to say `value`. */
export function patchJson(text: string, value: Data): string {
  // The runtime takes any white space, such as the no-break spaces of pasted text.
  const legible = text.replace(
    /("(?:[^"\\\n]|\\.)*")|[^\S\t\r\n]/g,
    (_, quoted?: string) => quoted ?? " ",
  );
  const patch = new Patch(legible);
  patch.value(jsonc.parseTree(legible, [], { allowTrailingComma: true })!, value);
  let [result, at] = ["", 0];
  for (const { offset, length, content } of patch.edits.sort(
    (a, b) => a.offset - b.offset || a.length - b.length,
  )) {
    result += text.slice(at, offset) + content;
    at = offset + length;
  }
  result += text.slice(at);
  if (!sameData(parseJson(result), value))
    throw new Error("The rewritten JSON does not say what it should");
  return result;
}
