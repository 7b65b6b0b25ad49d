import type { Options } from "prettier";
import { memo } from "../scan/collections.js";
import { exactShape, Layouts } from "./layouts.js";
import type { Page } from "./line-breaks.js";
import { outline, type Outline } from "./outline.js";
import { blank, cut, type Blanked } from "./stencil.js";

type Format = (text: string) => Promise<string>;

/** The options that the short cut is tested with, or that have no bearing on TypeScript. */
const UNDERSTOOD = new Set(
  (
    "arrowParens bracketSameLine bracketSpacing embeddedLanguageFormatting endOfLine filepath " +
    "htmlWhitespaceSensitivity jsxSingleQuote objectWrap parser plugins printWidth proseWrap " +
    "quoteProps requirePragma semi singleAttributePerLine singleQuote tabWidth trailingComma " +
    "useTabs vueIndentScriptAndStyle"
  ).split(" "),
);

/** Whether a `LinePrinter` prints what this Prettier does. A plugin may do anything. */
export function suitsLines(version: string, options: Options): boolean {
  const { parser, plugins = [], objectWrap, printWidth = 80 } = options;
  return (
    Number.parseInt(version) === 3 &&
    (parser === "babel" || parser === "babel-ts" || parser === "typescript") &&
    plugins.length === 0 &&
    objectWrap !== "collapse" &&
    printWidth <= 1000 &&
    Object.keys(options).every((name) => UNDERSTOOD.has(name))
  );
}

/**
 * Prints what Prettier would under one set of options, but asks it about each shape of line only
 * once. In a list that has one item a line, an item's layout depends on its own text, the kind of
 * list and the indentation, and the layout around the list does not depend on its items.
 */
export class LinePrinter {
  /** By the text of a frame: what is printed around its runs, in turn with each run's indentation. */
  readonly #frames = new Map<string, string[]>();
  /** By the kind of list and its indentation. */
  readonly #layouts = new Map<string, Layouts>();
  readonly #page: Page;
  readonly #hasLastComma: boolean;
  /** An item that stands for a run. It is too wide for any list to stay on one line. */
  readonly #mark: string;
  readonly #markLine: RegExp;

  constructor({ printWidth = 80, tabWidth = 2, bracketSpacing = true, trailingComma }: Options) {
    this.#page = { printWidth, tabWidth, bracketSpacing };
    this.#hasLastComma = trailingComma !== "none";
    this.#mark = "$mark".padEnd(printWidth + 1, "$");
    this.#markLine = new RegExp(`^([\\t ]*)${this.#mark.replaceAll("$", "\\$")}[,;]?\\r?\\n`, "m");
  }

  /** Gives nothing for a text that must be formatted whole. */
  async print(text: string, format: Format): Promise<string | undefined> {
    const file = outline(text, this.#page.printWidth, this.#hasLastComma);
    // An outline has lost the indentation that Prettier would keep in ignored code.
    if (!file || text.includes(this.#mark) || text.includes("// prettier-ignore")) return undefined;
    const bare = this.#probe(file, []);
    const frame = this.#frames.get(bare) ?? (await format(bare)).split(this.#markLine);
    if (frame.length !== file.runs.length * 2 + 1) return undefined;
    this.#frames.set(bare, frame);

    const asked = new Set<string>();
    const runs = file.runs.map(({ lines, kind }, at) => {
      const place = kind + frame[at * 2 + 1];
      const layouts = memo(this.#layouts, place, () => new Layouts(this.#page));
      const items = lines.map(blank);
      const printed = items.map((item) => layouts.print(item));
      const fresh: [line: string, item: Blanked][] = [];
      for (const [index, item] of items.entries()) {
        if (printed[index] !== undefined || asked.has(place + exactShape(item))) continue;
        asked.add(place + exactShape(item));
        fresh.push([lines[index]!, item]);
      }
      return { layouts, items, printed, fresh };
    });

    if (asked.size > 0) {
      const lines = runs.map(({ fresh }) => fresh.map(([line]) => line));
      const parts = (await format(this.#probe(file, lines))).split(this.#markLine);
      if (parts.length !== frame.length + asked.size * 2) return undefined;
      let at = 0;
      for (const { layouts, fresh } of runs) {
        for (const [, item] of fresh) {
          const stencil = cut(parts[(at += 2)]!, item);
          if (!stencil) return undefined;
          layouts.learn(item, stencil);
        }
        at += 2;
      }
    }

    const parts = [frame[0]!];
    for (const [at, { layouts, items, printed }] of runs.entries()) {
      items.forEach((item, index) => parts.push(printed[index] ?? layouts.print(item)!));
      parts.push(frame[at * 2 + 2]!);
    }
    return parts.join("");
  }

  /** The file with a mark in the place of each run, and the given lines, each followed by another. */
  #probe({ runs, frame }: Outline, lines: string[][]): string {
    const marked = runs.map(({ kind }, at) => {
      const mark = `${this.#mark}${kind.at(-1)}\n`;
      return frame[at] + mark + (lines[at] ?? []).map((line) => `${line}\n${mark}`).join("");
    });
    return marked.join("") + frame.at(-1);
  }
}
