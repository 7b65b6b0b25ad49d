import type { Diagnostic } from "../generator/index.js";
import { count, displayPath } from "../generator/internal.js";

/** How many annotations of each severity GitHub shows for a step. It silently drops the rest. */
const MOST_SHOWN = 10;

/** A line break in a user's text would otherwise start a command of its own. */
function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(value: string | number): string {
  return escapeData(String(value)).replace(/[:,]/g, encodeURIComponent);
}

/** The diagnostics that GitHub has room for. The last of a severity says how many it leaves out. */
function shown(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const totals = { error: 0, warning: 0 };
  const ranks = diagnostics.map(({ severity }) => ++totals[severity]);
  return diagnostics.flatMap((diagnostic, index) => {
    const { severity, remedy } = diagnostic;
    const hidden = totals[severity] - MOST_SHOWN;
    if (hidden <= 0 || ranks[index]! < MOST_SHOWN) return diagnostic;
    if (ranks[index]! > MOST_SHOWN) return [];
    const rest = `The log of this step has ${count(hidden, `more ${severity}`)}.`;
    return { ...diagnostic, remedy: `${remedy}\n\n${rest}` };
  });
}

/** The diagnostics as workflow commands, which GitHub shows on the lines of a pull request. */
export function githubAnnotations(diagnostics: readonly Diagnostic[]): string {
  const root = process.env.GITHUB_WORKSPACE ?? process.cwd();
  const lines = shown(diagnostics).map(({ code, severity, message, remedy, site }) => {
    const columns = site &&
      site.line === site.endLine && { col: site.column, endColumn: site.endColumn };
    const place = site && {
      file: displayPath(root, site.file),
      line: site.line,
      endLine: site.endLine,
      ...columns,
    };
    const properties = Object.entries({ ...place, title: code }).map(
      ([key, value]) => `${key}=${escapeProperty(value)}`,
    );
    return `::${severity} ${properties.join(",")}::${escapeData(`${message}\n${remedy}`)}\n`;
  });
  return lines.join("");
}
