// Writes the samples' projects to disk, generates their bindings, and compiles them in one program.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { generate, renderDiagnostics } from "reflectory/generator";
import ts from "typescript";
import { closureOf } from "./modules.js";
import { read, REPOSITORY } from "./pages.js";
import { checkExcerpt } from "./plan.js";

const COMPILER_OPTIONS = {
  target: "es2022",
  lib: ["es2023", "dom"],
  module: "preserve",
  types: [],
  strict: true,
  allowJs: true,
  checkJs: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  noEmit: true,
};
const PROBE = `declare const probe: Record<"gives" | "prints" | "throws", (...args: unknown[]) => void>;`;
/** The generator refuses a project that has no marked class. */
const PLACEHOLDER = `import { component } from "reflectory"; @component export class Placeholder {}`;

const fileOf = ({ name, sample }) => `${name}.${sample.language === "js" ? "js" : "ts"}`;

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/** Makes the folder that holds the projects one in which the package and its peers are installed. */
export function prepareWorkspace(folder) {
  write(folder, { "probe.d.ts": PROBE, "package.json": `{ "type": "module" }` });
  fs.mkdirSync(path.join(folder, "node_modules"));
  const link = (name, target) =>
    fs.symlinkSync(target, path.join(folder, "node_modules", name), "junction");
  link("reflectory", REPOSITORY);
  for (const name of ["@types", "@vue", "mobx", "three", "vite", "vitest"]) {
    link(name, path.join(REPOSITORY, "node_modules", name));
  }
}

/** Writes a project and runs the generator on it. Gives whether that went as the page says. */
export async function generateProject(project, report) {
  const { folder, modules, shown, refused } = project;
  const writeModules = (list) => {
    const files = list.map(fileOf);
    if (list.every(({ marks }) => marks.length === 0)) files.push("placeholder.ts");
    const handWritten = list.filter(({ used }) => used.has("defineHandWrittenType")).map(fileOf)[0];
    const commentMarkers = list.some(({ text }) => /\* @(component|struct|persistent)/.test(text));
    write(folder, {
      "package.json": `{ "type": "module" }`,
      "tsconfig.json": JSON.stringify({ compilerOptions: COMPILER_OPTIONS, files }),
      "reflectory.config.json": JSON.stringify({ commentMarkers, handWritten }),
      "placeholder.ts": PLACEHOLDER,
      ...Object.fromEntries(list.map((module) => [fileOf(module), module.text])),
    });
  };
  const lock = (list) => {
    writeModules(list);
    const args = [path.join(REPOSITORY, "dist/cli/main.js"), "lock"];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    if (status !== 0) report(shown[0].sample, `\`reflectory lock\` failed:\n${stderr}`);
  };

  const released = shown.find(({ replaces }) => replaces && "locked" in replaces.sample.notes);
  if (released) {
    lock(closureOf(released.replaces));
    lock(closureOf(released));
  }
  writeModules(modules);
  write(folder, { "World.xml": read("scripts/docs/fixtures/World.xml"), ...project.files });
  if (!modules.some(({ marks, text }) => marks.length > 0 || text.includes("./generated"))) {
    return true;
  }

  const { diagnostics, status, written, unchanged } = await generate({ cwd: folder });
  const unexpected = diagnostics.filter(({ code }) => code !== refused);
  if (refused && unexpected.length === diagnostics.length) {
    report(shown[0].sample, `The generator does not report ${refused}`);
  }
  for (const diagnostic of unexpected) {
    const text = renderDiagnostics([diagnostic]).trim();
    const module = modules.find((each) => text.includes(`${fileOf(each)}:`)) ?? shown[0];
    report(module.sample, text);
  }
  const texts = [...written, ...unchanged].map((file) => ts.sys.readFile(path.join(folder, file)));
  for (const sample of project.excerpts) checkExcerpt(sample, texts, report);
  return status === "ok";
}

export function compileProjects(workspace, projects, report) {
  const files = new Map(
    projects.flatMap(({ folder, modules }) =>
      modules.map((module) => [path.join(folder, fileOf(module)), module.sample]),
    ),
  );
  const json = { ...COMPILER_OPTIONS, types: ["node", "vite/client"] };
  const { options } = ts.convertCompilerOptionsFromJson(
    json,
    workspace,
    `${workspace}/tsconfig.json`,
  );
  const program = ts.createProgram([path.join(workspace, "probe.d.ts"), ...files.keys()], options);
  for (const [file, sample] of files) {
    const source = program.getSourceFile(file);
    const errors = program.getSyntacticDiagnostics(source);
    for (const error of errors.length > 0 ? errors : program.getSemanticDiagnostics(source)) {
      const offset = source.getLineAndCharacterOfPosition(error.start).line;
      const line = sample.line + offset - (sample.linesBefore ?? 0);
      sample.failed = true;
      report({ ...sample, line }, ts.flattenDiagnosticMessageText(error.messageText, "\n"));
    }
  }
}
