import { readFileSync } from "node:fs";
import { attempt } from "../cache/disk.js";
import { displayPath } from "../paths.js";
import { memo } from "../scan/collections.js";
import { decodeText, splitLines } from "../text.js";
import type { Diagnostic, Site } from "./diagnostic.js";
import { excerpt, printable } from "./excerpt.js";

/** The options of `renderDiagnostics`. */
export interface RenderOptions {
  /** The folder that paths are shown relative to. By default, the working folder. */
  root?: string;
  /** Whether to use terminal colours. By default, no. */
  color?: boolean;
}

const STYLES = { error: "1;31", warning: "1;33", frame: "1;34", strong: "1" };
type Style = keyof typeof STYLES;

interface RenderContext {
  root: string;
  paint(style: Style, text: string): string;
  /** A file's lines. Empty if it cannot be read, and it then gets a position and no code frame. */
  linesOf(file: string): string[];
}

/** A place to show. The diagnostic's own has its severity for a style, and a related one has `frame`. */
interface Mark {
  site: Site;
  label: string | undefined;
  style: Style;
}

/**
 * Returns diagnostics as text for a terminal, with code frames from the files as they are now. The
 * text ends in a newline, or is empty if there are no diagnostics.
 * @example
 * ```ts
 * const { diagnostics } = await generate({ check: true });
 * process.stderr.write(renderDiagnostics(diagnostics, { color: process.stderr.isTTY }));
 * ```
 */
export function renderDiagnostics(
  diagnostics: readonly Diagnostic[],
  options: RenderOptions = {},
): string {
  const files = new Map<string, string[]>();
  const context: RenderContext = {
    root: options.root ?? process.cwd(),
    paint: (style, text) => (options.color ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text),
    linesOf: (file) =>
      memo(files, file, () => attempt(() => splitLines(decodeText(readFileSync(file)))) ?? []),
  };
  return diagnostics.map((diagnostic) => render(diagnostic, context)).join("\n");
}

function render(diagnostic: Diagnostic, context: RenderContext): string {
  const { code, severity, message, remedy, site, label, related = [] } = diagnostic;
  const { paint } = context;
  const marks = related.map((other): Mark => ({ ...other, style: "frame" }));
  if (site) marks.unshift({ site, label, style: severity });
  const margin = Math.max(0, ...marks.map((mark) => String(mark.site.endLine).length));
  const lines = [
    paint(severity, `${severity}[${code}]`) + paint("strong", `: ${prose(message)}`),
    ...marks.flatMap((mark) => frame(mark, margin, context)),
    `${paint("strong", "help")}: ${prose(remedy)}`,
  ];
  return `${lines.join("\n")}\n`;
}

function frame(mark: Mark, margin: number, { root, paint, linesOf }: RenderContext): string[] {
  const { site, label, style } = mark;
  const [arrow, underline] = style === "frame" ? [":::", "-"] : ["-->", "^"];
  const gutter = (number: string): string => paint("frame", `${number.padStart(margin)} |`);
  const position = `${printable(displayPath(root, site.file))}:${site.line}:${site.column}`;
  const heading = `${" ".repeat(margin)}${paint("frame", arrow)} ${position}`;
  const source = linesOf(site.file);
  if (site.line < 1 || site.line > source.length) return [heading];

  // Of a span over several lines, the first and the last are shown.
  const lastCovered = site.endColumn > 1 ? site.endLine : site.endLine - 1;
  const last = Math.max(site.line, Math.min(lastCovered, source.length));
  const rows = [heading, gutter("")];
  for (const number of new Set([site.line, last])) {
    const line = source[number - 1] ?? "";
    const from = number === site.line ? site.column - 1 : line.search(/\S/);
    const to = number === site.endLine ? site.endColumn - 1 : line.trimEnd().length;
    const { text, indent, width } = excerpt(line, from, to);
    const note = number === last && label ? ` ${printable(label)}` : "";
    if (number > site.line + 1) rows.push(paint("frame", "..."));
    rows.push(
      `${gutter(String(number))} ${text}`.trimEnd(),
      `${gutter("")} ${" ".repeat(indent)}${paint(style, underline.repeat(width) + note)}`,
    );
  }
  return rows;
}

function prose(text: string): string {
  return splitLines(text).map(printable).join("\n      ");
}
