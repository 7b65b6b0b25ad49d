// Keeps the recorded module and the scripts together. No interpreter starts while they agree.
import fs from "node:fs";
import {
  displayPath,
  realPath,
  sortedBy,
  Stop,
  type HandWrittenModel,
  type Project,
  type SoundProject,
} from "../../../generator/internal.js";
import { readContent, replaceAll, type Scripts } from "../../../project/index.js";
import { checkReferences } from "./check.js";
import { describeScripts, type Extension } from "./describe.js";
import { findScripts, type Script } from "./find.js";
import { exportsOf, fingerprintLine, HEADER, printRecord } from "./print.js";
import { PYTHON, siteInScripts } from "./wording.js";

/** @throws {Stop} */
export function scriptsOf({ content, lock }: Project): Script[] {
  return findScripts(content, readContent(content, [lock]));
}

export function isRecorded(record: string, scripts: readonly Script[]): boolean {
  const text = fs.existsSync(record) ? fs.readFileSync(record, "utf8") : "";
  return text.includes(fingerprintLine(scripts, record));
}

/**
 * Runs the scripts and writes their record. `written` is false if the record was up to date.
 * @throws {Stop}
 */
export async function writeRecord(
  record: string,
  scripts: readonly Script[],
): Promise<{ extensions: Extension[]; written: boolean }> {
  const before = fs.existsSync(record) ? fs.readFileSync(record) : undefined;
  const old = before?.toString().replaceAll("\r\n", "\n") ?? "";
  if (old.trim() !== "" && !old.includes(HEADER)) {
    const message = `\`${displayPath(process.cwd(), record)}\` is not a file that Reflectory wrote`;
    const remedy = `Move it, or give "python" another path in the configuration.`;
    throw new Stop("RF820", message, remedy);
  }
  const extensions = await describeScripts(scripts);
  const text = printRecord(record, scripts, extensions);
  if (text !== old)
    replaceAll([{ file: realPath(record), before, after: Buffer.from(text) }], "RF820");
  return { extensions, written: text !== old };
}

/**
 * The project with today's Python classes in its model, whatever was recorded. Nothing is written.
 * @throws {Stop}
 */
export async function withScripts(
  sound: SoundProject,
  record: string,
): Promise<[SoundProject, Scripts]> {
  const { project, model } = sound;
  const all = scriptsOf(project);
  const file = displayPath(project.root, record);
  const scripts: Scripts = {
    siteOf: (name, field) => siteInScripts(all, name, field),
    dialect: PYTHON,
    async check(workspace) {
      const found = await checkReferences(workspace, all, file);
      if (workspace.scripts?.freshRecord === undefined) return found;
      const message = `The scripts have changed since ${displayPath(process.cwd(), record)} was written`;
      const remedy = "Run `reflectory python`.";
      return [{ code: "RF810", severity: "error", message, remedy }, ...found];
    },
  };
  if (isRecorded(record, all)) return [sound, scripts];
  const extensions = await describeScripts(all);
  const today = extensions.map((extension): HandWrittenModel => {
    const { type, binding } = exportsOf(extension);
    const { id, kind } = extension.options;
    return { id, kind, name: type, export: { file, name: binding } };
  });
  const others = model.handWritten.filter((type) => type.export.file !== file);
  // In the scanner's order, or the generated index would seem stale.
  const handWritten = sortedBy([...others, ...today], ({ id }) => id);
  return [
    { ...sound, model: { ...model, handWritten } },
    { ...scripts, freshRecord: printRecord(record, all, extensions) },
  ];
}
