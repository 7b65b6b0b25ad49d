import { parseXml, XmlElement, XmlError, XmlText, type XmlNode } from "@rgrove/parse-xml";
import { refuse } from "../../runtime/error.js";
import { pathOf } from "./model.js";

export function isBlank(text: string): boolean {
  return !/[^ \t\r\n]/.test(text);
}

/** A parsed file. Nodes have their `start` and `end` as offsets into `text`. */
export class Xml {
  readonly root: XmlElement;
  readonly #lineStarts: number[] = [0];

  /** The parser reads no DTD and fetches nothing: an entity beyond XML's own five is an error. */
  constructor(readonly text: string) {
    for (const end of text.matchAll(/\r\n?|\n/g)) this.#lineStarts.push(end.index + end[0].length);
    if (!text.trim()) refuse(pathOf(1), "The file is empty");
    try {
      const options = { includeOffsets: true, preserveCdata: true, preserveComments: true };
      this.root = parseXml(text, options).root!;
    } catch (error) {
      if (error instanceof XmlError) this.#explain(error);
      // The parser recurses, and engines differ in what they throw when the stack runs out.
      if (!/^(Range|Internal)Error$/.test((error as Error).name)) throw error;
      refuse("", "The file's elements are nested too deeply to read", error);
    }
    // The parser has no offset for the very end of a text with characters beyond 16 bits.
    this.root.end = Math.min(this.root.end, text.length);
  }

  lineOf({ start }: { start: number }): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.#lineStarts[middle]! <= start) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  pathOf(node: { start: number }): string {
    return pathOf(this.lineOf(node));
  }

  #explain(error: XmlError): never {
    // `pos` counts code points, and the parser's own line numbers overlook a lone carriage return.
    let start = 0;
    for (let left = error.pos; left > 0; left--) {
      start += this.text.codePointAt(start)! > 0xffff ? 2 : 1;
    }
    const said = error.message.split("\n")[0]!.replace(/ \(line \d+, column \d+\)$/, "");
    const cause = causeOf(said.slice(0, 200), this.text.slice(start, start + 200));
    refuse(this.pathOf({ start }), `Malformed XML. ${cause}`, error);
  }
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

export function elementsOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (node): node is XmlElement => node instanceof XmlElement && node.name === (name ?? node.name),
  );
}

/** As in Limon, the first of a repeated child wins. */
export function childOf(parent: XmlElement, name: string): XmlElement | undefined {
  return parent.children.find(
    (node): node is XmlElement => node instanceof XmlElement && node.name === name,
  );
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

/** The text that Limon sees: that of the first piece alone, untrimmed, or else the empty string. */
export function textOf(element: XmlElement | undefined): string {
  const first = element && contentOf(element)[0];
  return first instanceof XmlText ? first.text : "";
}
