import { XmlElement, XmlText, type XmlNode } from "@rgrove/parse-xml";
import { contentOf, elementsOf, type Xml } from "./xml.js";

/** An element to be written: its name, and its markup or its children. */
export type NewElement = [name: string, content: string | NewElement[]];

/** Replaces the text from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Makes the smallest changes to a file's text, in the file's own layout. */
export class Splicer {
  readonly #xml: Xml;
  readonly #newline: string;
  readonly #indent: string;

  constructor(xml: Xml) {
    this.#xml = xml;
    this.#newline = /\r\n?|\n/.exec(xml.text)?.[0] ?? "\n";
    const first = elementsOf(xml.root)[0];
    this.#indent = first ? this.#leadOf(first).replace(/[\r\n]/g, "") : "    ";
  }

  /** The text of a range after splices that lie within it and do not overlap. */
  apply({ start, end }: { start: number; end: number }, splices: readonly Splice[]): string {
    let result = "";
    let at = start;
    for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.#xml.text.slice(at, splice.start) + splice.text;
      at = splice.end;
    }
    return result + this.#xml.text.slice(at, end);
  }

  remove(element: XmlElement): Splice {
    // A line that holds more than this element keeps its start.
    const alone = /^[ \t]*[\r\n]/.test(this.#xml.text.slice(element.end, element.end + 200));
    const start = element.start - (alone ? this.#leadOf(element).length : 0);
    return { start, end: element.end, text: "" };
  }

  after(sibling: XmlElement, drafts: readonly NewElement[]): Splice {
    const text = this.#printAll(drafts, this.#leadOf(sibling));
    return { start: sibling.end, end: sibling.end, text };
  }

  before(sibling: XmlElement, drafts: readonly NewElement[]): Splice {
    const lead = this.#leadOf(sibling);
    const text = drafts.map((draft) => this.#print(draft, lead) + lead).join("");
    return { start: sibling.start, end: sibling.start, text };
  }

  /** Adds children at the start of an element, whatever it has. */
  prepend(parent: XmlElement, drafts: readonly NewElement[]): Splice {
    const lead = this.#leadOf(parent);
    const inner = this.#innerOf(parent);
    const breaks = /[\r\n]/.test(this.apply(inner, []));
    const text = this.#printAll(drafts, lead && lead + this.#indent) + (breaks ? "" : lead);
    return this.#within(parent, { start: inner.start, end: inner.start, text });
  }

  /** Gives an element new content, and keeps its comments. */
  fill(element: XmlElement, content: NewElement[1]): Splice {
    const [first, second] = contentOf(element);
    if (typeof content === "string" && first?.type === "text" && !second) {
      return { start: first.start, end: first.end, text: content };
    }
    const comments = element.children
      .filter((node) => !(node instanceof XmlText || node instanceof XmlElement))
      .map((node) => this.apply(node, []));
    const text = this.#printContent(content, this.#leadOf(element)) + comments.join("");
    return this.#within(element, { ...this.#innerOf(element), text });
  }

  /** The line break and indentation before a node that starts a line. Others have none. */
  #leadOf(node: XmlNode): string {
    if (node === this.#xml.root) return this.#newline;
    const { text } = this.#xml;
    let at = node.start;
    while (text[at - 1] === " " || text[at - 1] === "\t") at--;
    const lineBreak = /\r?\n$|\r$/.exec(text.slice(Math.max(at - 2, 0), at))?.[0];
    return lineBreak ? lineBreak + text.slice(at, node.start) : "";
  }

  /** The range between an element's tags. For `<Name/>` it is empty, just before the `/>`. */
  #innerOf(element: XmlElement): { start: number; end: number } {
    if (this.#closesItself(element)) return { start: element.end - 2, end: element.end - 2 };
    const end = this.#xml.text.lastIndexOf("<", element.end - 1);
    return { start: element.children[0]?.start ?? end, end };
  }

  #closesItself(element: XmlElement): boolean {
    return this.#xml.text[element.end - 2] === "/";
  }

  #within(element: XmlElement, splice: Splice): Splice {
    if (!this.#closesItself(element)) return splice;
    return { start: splice.start, end: element.end, text: `>${splice.text}</${element.name}>` };
  }

  #print([name, content]: NewElement, lead: string): string {
    return `<${name}>${this.#printContent(content, lead)}</${name}>`;
  }

  #printAll(drafts: readonly NewElement[], lead: string): string {
    return drafts.map((draft) => lead + this.#print(draft, lead)).join("");
  }

  #printContent(content: NewElement[1], lead: string): string {
    if (typeof content === "string") return content;
    return this.#printAll(content, lead && lead + this.#indent) + lead;
  }
}
