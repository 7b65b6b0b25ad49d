import type { Diagnostic } from "../generator/diagnostics/diagnostic.js";
import { displayPath } from "../generator/paths.js";

/** A line break in a user's text would otherwise start a command of its own. */
function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(value: string | number): string {
  return escapeData(String(value)).replace(/[:,]/g, encodeURIComponent);
}

/** The diagnostics as workflow commands, which GitHub shows on the lines of a pull request. */
export function githubAnnotations(diagnostics: readonly Diagnostic[]): string {
  const root = process.env.GITHUB_WORKSPACE ?? process.cwd();
  const lines = diagnostics.map(({ code, severity, message, remedy, site }) => {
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
