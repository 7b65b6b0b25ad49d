// A project's own templates, which run over the whole model.
import { createRequire } from "node:module";
import path from "node:path";
import type Handlebars from "handlebars";
import type { Disk } from "../cache/disk.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { setupError } from "../diagnostics/setup-codes.js";
import type { Model } from "../model/model.js";
import { displayPath } from "../paths.js";
import type { Project } from "../project.js";
import { decodeText } from "../text.js";
import type { Recipe } from "./index.js";
import { customPath, hasNotice, NOTICE } from "./names.js";

function render(source: string, model: Model): string {
  const handlebars = (createRequire(import.meta.url)("handlebars") as typeof Handlebars).create();
  handlebars.registerHelper({
    eq: (a: unknown, b: unknown) => a === b,
    json: (value: unknown) => JSON.stringify(value ?? null),
    html: (value: unknown) => handlebars.escapeExpression(String(value ?? "")),
  });
  return handlebars.compile(source, { noEscape: true, strict: true })({ ...model, notice: NOTICE });
}

/** Handlebars gives a line as a property when it runs a template, and in words when it parses one. */
function explain(error: unknown, file: string, name: string): Diagnostic {
  const { message, lineNumber, column = 0 } = error as Partial<Handlebars.Exception>;
  const lines = String(message).split("\n");
  const line = Number(lineNumber ?? /on line (\d+)/.exec(lines[0]!)?.[1] ?? 1);
  const cause = lines.at(-1)!.replace(/ in \[object Object]| - \d+:\d+$/g, "");
  const site = { file, line, column: column + 1, endLine: line, endColumn: column + 2 };
  const remedy =
    "`reflectory model` prints what a template sees. Put a key that may be absent inside {{#if}}.";
  return setupError("RF905", `${name} cannot be rendered: ${cause}`, remedy, site);
}

export function customRecipes(project: Project, model: Model, disk: Disk): (Recipe | Diagnostic)[] {
  return (project.templates ?? []).map((file) => {
    const name = displayPath(project.root, file);
    const bytes = disk.read(file);
    if (!bytes) {
      const remedy = `Restore it, or take it out of the configuration's "templates".`;
      return setupError("RF905", `The template ${name} cannot be read`, remedy);
    }
    let text: string;
    try {
      text = render(decodeText(bytes).replaceAll("\r\n", "\n"), model);
    } catch (error) {
      return explain(error, file, name);
    }
    if (!hasNotice(text)) {
      const remedy =
        "Put {{notice}} in a comment there. By it, Reflectory knows which files it may replace.";
      return setupError("RF905", `${name} lacks the notice in its first five lines`, remedy);
    }
    return { path: customPath(path.basename(file)), subject: { text }, render: () => text };
  });
}
