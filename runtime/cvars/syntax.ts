import { isReserved, isSetter } from "./names.js";
import { isWholeValue, Written } from "./values.js";

export interface Command {
  source: string;
  /** Without their quotes. After a `~`, the rest of the line is one word. */
  words: string[];
  /** Whether it starts with `set` or its like, so that the name is its second word. */
  hasSetter: boolean;
  name: string | undefined;
  /** All that follows the name. */
  value: Written | undefined;
  hasOpenQuote: boolean;
}

export interface Line {
  number: number;
  /** It has line breaks only within a block comment. */
  source: string;
  /** Commands, and comments as their text. */
  parts: (Command | string)[];
  hasOpenComment: boolean;
}

interface Word {
  text: string;
  start: number;
  end: number;
  form: "bare" | "quoted" | "open" | "string";
}

// Each finds where something ends. The `//` of an address such as `https://` starts no comment.
const SPACE_END = /[\S\n]|$/g;
const LINE_END = /\n|$/g;
const WORD_END = /[\s;"]|(?<![:/])\/\/|$/g;
const NAME_END = /[\s;"=]|\/\/|$/g;
const QUOTE_END = /["\n]|$/g;
const CURLY_QUOTE_END = /["“”\n]|$/g;

/** Splits a config file, or what was typed in the console. Any text is some list of lines. */
export function parse(written: string): Line[] {
  // Files that were joined have a byte order mark at the start of each.
  const text = written.replace(/\r{0,2}\n|\r/g, "\n").replace(/(^|\n)\uFEFF+/g, "$1");
  const scanner = new Scanner(text);
  const lines: Line[] = [];
  for (let number = 1; scanner.at < text.length; scanner.at++) {
    const line = scanner.line(number);
    lines.push(line);
    number += line.source.split("\n").length;
  }
  return lines;
}

class Scanner {
  at = 0;
  readonly #lastCommentEnd: number;

  constructor(private readonly text: string) {
    this.#lastCommentEnd = text.lastIndexOf("*/");
  }

  /** Reads up to the end of the line. */
  line(number: number): Line {
    const { text, at: start } = this;
    const line: Line = { number, source: "", parts: [], hasOpenComment: false };
    for (this.#until(SPACE_END); (text[this.at] ?? "\n") !== "\n"; this.#until(SPACE_END)) {
      if (text[this.at] === ";") this.at++;
      else if (text.startsWith("/*", this.at)) line.parts.push(this.#blockComment(line));
      else if (this.#endsCommand() || text[this.at] === "#") line.parts.push(this.#until(LINE_END));
      else line.parts.push(this.#command());
    }
    line.source = text.slice(start, this.at) + (line.hasOpenComment ? " */" : "");
    return line;
  }

  /** One that is never closed ends with its line, and is closed there: a later value may hold its end. */
  #blockComment(line: Line): string {
    const { text, at: start } = this;
    line.hasOpenComment = this.#lastCommentEnd < start + 2;
    if (line.hasOpenComment) return `${this.#until(LINE_END)} */`;
    this.at = text.indexOf("*/", start + 2) + 2;
    return text.slice(start, this.at);
  }

  #command(): Command {
    const words = [this.#word(NAME_END)];
    const hasSetter = isSetter(words[0]!.text);
    const place = Number(hasSetter);
    if (hasSetter && !this.#endsCommand()) words.push(this.#word(NAME_END));
    const name = words[place]?.text;
    let end = words.at(-1)!.end;
    if (name !== undefined && !isReserved(name) && !this.#endsCommand()) {
      // As in an INI file.
      if (this.text[this.at] === "=") end = ++this.at;
      if (!this.#endsCommand() && this.text[this.at] === "~") {
        const start = this.at++;
        words.push({ text: this.#until(LINE_END), start, end: this.at, form: "string" });
      }
    }
    while (!this.#endsCommand() && !this.#atHashComment(words, place + 1)) {
      words.push(this.#word(WORD_END));
    }
    return {
      source: this.text.slice(words[0]!.start, Math.max(end, words.at(-1)!.end)),
      words: words.map(({ text }) => text),
      hasSetter,
      name,
      value: this.#value(words.slice(place + 1)),
      hasOpenQuote: words.some(({ form }) => form === "open"),
    };
  }

  /** As in `r_fov 80 # wide`. Elsewhere a `#` is text, as in `cl_name Player #2`. */
  #atHashComment(words: Word[], valueAt: number): boolean {
    const isHash = /^#(?!\S)/.test(this.text.slice(this.at, this.at + 2));
    return isHash && words.length === valueAt + 1 && isWholeValue(words[valueAt]!.text);
  }

  #value(words: Word[]): Written | undefined {
    const [first, second] = words;
    if (!first) return undefined;
    if (!second) return new Written(first.text, first.form === "string");
    return new Written(this.text.slice(first.start, words.at(-1)!.end));
  }

  /** As in Quake, quotes have no escapes, so that a Windows path needs none. */
  #word(ending: RegExp): Word {
    const first = this.text[this.at]!;
    const start = this.at++;
    if (!'"“„'.includes(first)) {
      return { text: first + this.#until(ending), start, end: this.at, form: "bare" };
    }
    const text = this.#until(first === '"' ? QUOTE_END : CURLY_QUOTE_END);
    const isOpen = (this.text[this.at] ?? "\n") === "\n";
    return { text, start, end: isOpen ? this.at : ++this.at, form: isOpen ? "open" : "quoted" };
  }

  /** Skips spaces, and says whether no word follows. */
  #endsCommand(): boolean {
    this.#until(SPACE_END);
    return /^(?:[;\n]|\/[/*]|$)/.test(this.text.slice(this.at, this.at + 2));
  }

  #until(ending: RegExp): string {
    const start = (ending.lastIndex = this.at);
    this.at = ending.exec(this.text)!.index;
    return this.text.slice(start, this.at);
  }
}
