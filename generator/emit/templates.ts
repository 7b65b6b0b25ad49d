import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type Handlebars from "handlebars";
import { PACKAGE_FOLDER } from "../cache/build.js";
import { CODEGEN } from "./scope.js";

let compiled: Map<string, Handlebars.TemplateDelegate> | undefined;

/** The helper `{{declare "export const" "binding" "Binding"}}`: a declaration with a type of codegen's. */
function declare(
  keywords: string,
  name: string,
  type: string,
  { data }: Handlebars.HelperOptions,
): string {
  return data.root.isJavaScript
    ? `/** @type {import("${CODEGEN}").${type}} */\n${keywords} ${name}`
    : `${keywords} ${name}: ${type}`;
}

/** Every template is also a partial of the others, under its file's name. */
function compileAll(): Map<string, Handlebars.TemplateDelegate> {
  const folder = path.join(PACKAGE_FOLDER, "templates");
  // Loaded here, since many edits leave every file's model as it was.
  const handlebars = (createRequire(import.meta.url)("handlebars") as typeof Handlebars).create();
  handlebars.registerHelper({ declare });
  const templates = new Map<string, Handlebars.TemplateDelegate>();
  for (const file of readdirSync(folder)) {
    const source = readFileSync(path.join(folder, file), "utf8");
    // The output is code, not HTML, and views hold code in which users' text is escaped.
    const template = handlebars.compile(source, { noEscape: true, strict: true });
    handlebars.registerPartial(path.basename(file, ".hbs"), template);
    templates.set(path.basename(file, ".hbs"), template);
  }
  return templates;
}

export function render(template: string, view: object): string {
  compiled ??= compileAll();
  return compiled.get(template)!(view);
}
