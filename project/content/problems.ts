import jsonc from "jsonc-parser";
import type { Diagnostic, Site } from "../../generator/index.js";
import { siteAt } from "../../generator/internal.js";
import { describeProblem } from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { INSTANCE } from "../../world/internal.js";
import type { BrokenFile, ContentFile } from "./files.js";

/** What is amiss with one file. */
export interface Finding {
  source: ContentFile | BrokenFile;
  problems: readonly Problem[];
  severity: Diagnostic["severity"];
  remedy?: string;
}

/** More than this from one file is a pattern, and no more use to read. */
const LISTED = 20;

/** Where a problem's path leads in the text, or as near as it can be followed. */
function locate(file: string, text: string, tree: jsonc.Node | undefined, { path }: Problem): Site {
  const [, line, column] = /^line (\d+), column (\d+)$/.exec(path)?.map(Number) ?? [];
  if (line && column) return { file, line, column, endLine: line, endColumn: column + 1 };
  const steps: (string | number)[] = [];
  let rest = `.${path}`;
  const rows = (tree && jsonc.findNodeAtLocation(tree, ["objects"])?.children) ?? [];
  for (const [index, row] of path.includes("#") ? rows.entries() : []) {
    const [type, id] = ["$type", "$id"].map(
      (key): unknown => jsonc.findNodeAtLocation(row, [key])?.value,
    );
    const label = `${type}#${id}`;
    // An object of an instance is shown at the instance.
    if (
      type === INSTANCE &&
      !path.startsWith(label) &&
      path.split("#")[1]!.split(/[/.[]/)[0] === id
    ) {
      rest = "";
      steps.push("objects", index);
      break;
    }
    if (!path.startsWith(label) || /^[^.[]/.test(path.slice(label.length))) continue;
    steps.push("objects", index);
    rest = path.slice(label.length);
    break;
  }
  for (const [, name, index, quoted] of rest.matchAll(
    /\.([^.[]+)|\[(\d+)]|\[("(?:[^"\\]|\\.)*")]/g,
  )) {
    steps.push(name ?? (index ? Number(index) : (JSON.parse(quoted!) as string)));
  }
  let node = tree;
  for (const step of steps) {
    const inner = node && jsonc.findNodeAtLocation(node, [step]);
    if (!inner) break;
    node = inner;
  }
  const { offset = 0, length = 1, children } = node ?? {};
  return siteAt(file, text, offset, children ? 1 : length);
}

/** A file's problems, each at its line where the file is text. */
export function diagnose({ source, problems, severity, remedy: given }: Finding): Diagnostic[] {
  if (problems.length === 0) return [];
  const { file, name, text } = source;
  let tree: jsonc.Node | undefined;
  try {
    tree = jsonc.parseTree(text ?? "", [], { allowTrailingComma: true });
  } catch {
    // Nested too deeply for this parser. Its problems are then shown at its start.
  }
  return problems.slice(0, LISTED).map((problem, index): Diagnostic => {
    const more =
      index === LISTED - 1 && problems.length > LISTED
        ? ` This file has ${problems.length - LISTED} more.`
        : "";
    const newer =
      /newer than/.test(problem.message) &&
      "Update the game's code: this file is ahead of it, and is never overwritten.";
    const failed = /migration of/.test(problem.message) && "Correct the migration step.";
    const remedy =
      severity === "error"
        ? newer || failed || "Correct the file, or restore it from version control."
        : "Nothing is lost: it is saved again as it is.";
    return {
      code: severity === "error" ? "RF806" : "RF807",
      severity,
      message: `${name}: ${describeProblem(problem)}`,
      remedy: (given ?? remedy) + more,
      ...(text !== undefined && { site: locate(file, text, tree, problem) }),
    };
  });
}
