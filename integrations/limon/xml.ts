import { parseXml, XmlElement, XmlError, XmlText, type XmlNode } from "@rgrove/parse-xml";
import { problemAt, refuse, type Fault } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import type { Warn } from "./model.js";

export function isBlank(text: string): boolean {
  return !/[^ \t\r\n]/.test(text);
}

function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
}

/** The zero-based line that holds an offset. */
function lineAt(lineStarts: readonly number[], offset: number): number {
  let [low, high] = [0, lineStarts.length];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (lineStarts[middle]! <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** The parser reads no DTD and fetches nothing: an entity beyond XML's own five is an error. */
function parse(text: string): XmlElement {
  if (!text.trim()) refuse({ line: 1 }, limonFaults.emptyXml);
  try {
    const options = { includeOffsets: true, preserveCdata: true, preserveComments: true };
    const root = parseXml(text, options).root!;
    // The parser has no offset for the very end of a text with characters beyond 16 bits.
    root.end = Math.min(root.end, text.length);
    return root;
  } catch (error) {
    if (error instanceof XmlError) explain(text, error);
    // The parser recurses, and engines differ in what they throw when the stack runs out.
    if (!/^(Range|Internal)Error$/.test((error as Error).name)) throw error;
    return refuse("", limonFaults.xmlTooDeep, error);
  }
}

function explain(text: string, error: XmlError): never {
  // `pos` counts code points, which the parser's own line number overlooks.
  let at = 0;
  for (let left = error.pos; left > 0; left--) at += text.codePointAt(at)! > 0xffff ? 2 : 1;
  const said = error.message.split("\n")[0]!.replace(/ \(line \d+, column \d+\)$/, "");
  const cause = causeOf(said.slice(0, 200), text.slice(at, at + 200));
  refuse({ line: lineAt(lineStartsOf(text), at) + 1 }, limonFaults.malformedXml(cause), error);
}

/** The parser's words, or better ones where the text that it stopped at shows the cause. */
function causeOf(said: string, rest: string): string {
  if (rest.startsWith("<<<<<<<")) return "The file has an unresolved merge conflict";
  if (/^<[0-3]>/.test(rest)) {
    return (
      `${rest.slice(0, 3)} is no legal element name. Limon writes a matrix so, and cannot read it ` +
      "back either. Empty this <Value> and set <IsSet> to False"
    );
  }
  if (said.startsWith("Named entity")) {
    return `${said}. Entities are never expanded, except &amp; &lt; &gt; &quot; and &apos;`;
  }
  if (said.startsWith("Unterminated reference")) return `${said}. Write a plain & as &amp;`;
  if (said.startsWith("Missing end tag") && rest.length < 200 && !rest.includes(">")) {
    return `The file is cut short. ${said}`;
  }
  return said;
}

/** A parsed file. The root and all within it have their `start` and `end` as offsets into `text`. */
export class Xml {
  readonly root: XmlElement;
  readonly #lineStarts: number[];

  constructor(
    readonly text: string,
    private readonly onWarning?: Warn,
  ) {
    this.#lineStarts = lineStartsOf(text);
    // The parser would normalise line ends in a time that is quadratic in a comment's length.
    const plain = text.replace(/\r\n?/g, "\n");
    this.root = parse(plain);
    if (plain.length === text.length) return;

    const plainStarts = lineStartsOf(plain);
    const restore = (offset: number): number => {
      const line = lineAt(plainStarts, offset);
      return this.#lineStarts[line]! + offset - plainStarts[line]!;
    };
    const nodes: XmlNode[] = [this.root];
    for (const node of nodes) {
      [node.start, node.end] = [restore(node.start), restore(node.end)];
      if (node instanceof XmlElement) for (const child of node.children) nodes.push(child);
    }
  }

  lineOf({ start }: { start: number }): number {
    return lineAt(this.#lineStarts, start) + 1;
  }

  warn(node: { start: number }, fault: Fault): void {
    this.onWarning?.(problemAt({ line: this.lineOf(node) }, fault));
  }
}

export function elementsOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (node): node is XmlElement => node instanceof XmlElement && node.name === (name ?? node.name),
  );
}

/** As in Limon, the first of a repeated child wins. */
export function childOf(parent: XmlElement, name: string): XmlElement | undefined {
  return elementsOf(parent, name)[0];
}

/** The elements at a path such as `Lights/Light`. A step of `**` stands for any depth. */
export function select(root: XmlElement, path: string): XmlElement[] {
  let found = [root];
  for (const step of path.split("/")) {
    if (step !== "**") found = found.flatMap((parent) => elementsOf(parent, step));
    else for (const parent of found) for (const child of elementsOf(parent)) found.push(child);
  }
  return found;
}

/** The children that Limon's parser does not pass over. */
export function contentOf(element: XmlElement): XmlNode[] {
  return element.children.filter(
    (node) => node instanceof XmlElement || (node instanceof XmlText && !isBlank(node.text)),
  );
}

/** The text that Limon sees: the first text node alone, untrimmed, or else the empty string. */
export function textOf(element: XmlElement | undefined): string {
  const first = element && contentOf(element)[0];
  return first instanceof XmlText ? first.text : "";
}
