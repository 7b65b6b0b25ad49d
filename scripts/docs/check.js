// Checks the manual's links, commands and samples, and the examples in doc comments.
// Arguments name the pages, or the source files and folders, to check. The default is all of them.
//   --list            prints how each sample is checked
//   --keep            leaves the samples' projects on disk
//   --engines FOLDER  compiles just the samples that need an engine, where those are installed
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { globSync } from "tinyglobby";
import { checkCommands } from "./commands.js";
import { checkLinks } from "./links.js";
import { examples, manualPages, REPOSITORY, samplesOf } from "./pages.js";
import { planProjects } from "./plan.js";
import { compileProjects, generateProject, prepareWorkspace } from "./projects.js";
import { runProjects } from "./run.js";

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { list: { type: "boolean" }, keep: { type: "boolean" }, engines: { type: "string" } },
});

const faults = new Set();
function report({ file, line }, message) {
  const text = `${file}:${line}: ${message.replaceAll("\n", "\n    ")}`;
  if (!faults.has(text)) console.error(text);
  faults.add(text);
}

const isAll = paths.length === 0;
const pages = isAll ? manualPages() : paths.filter((file) => file.endsWith(".md"));
const reference = isAll ? globSync("docs/api/*.md", { cwd: REPOSITORY }) : [];
for (const file of [...pages, ...reference]) {
  checkLinks(file, report);
  checkCommands(file, report);
}

const samplesByPage = pages.map((file) => samplesOf(file));
const inComments = isAll ? examples() : examples(paths);
for (const sample of inComments.filter(({ inFence, code }) => inFence && /(^|\s)@\w/.test(code))) {
  report(sample, "An editor takes a decorator in this block for a tag. See docs/contributing.md");
}
const projects = [
  ...samplesByPage.flatMap((samples) => planProjects(samples, report)),
  ...planProjects(inComments, report, { apart: true }),
].filter(({ engine }) => Boolean(engine) === Boolean(flags.engines));

const parent = fs.realpathSync(flags.engines ?? os.tmpdir());
const workspace = fs.mkdtempSync(path.join(parent, "reflectory-docs-"));
try {
  prepareWorkspace(workspace);
  const generated = [];
  for (const [number, project] of projects.entries()) {
    project.folder = path.join(workspace, String(number));
    if (await generateProject(project, report)) generated.push(project);
  }
  compileProjects(workspace, generated, report);
  await runProjects(generated, report);
} finally {
  if (flags.keep) console.log(`The projects are in ${workspace}`);
  else fs.rmSync(workspace, { recursive: true });
}

const counts = new Map();
for (const { file, line, outcome = "unknown", notes } of [...samplesByPage.flat(), ...inComments]) {
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  const reason = notes["not run"] ?? notes["not checked"] ?? notes["tested in"];
  if (flags.list) console.log(`${file}:${line}: ${outcome}${reason ? ` (${reason})` : ""}`);
}
for (const [outcome, count] of counts) console.log(`${String(count).padStart(4)}  ${outcome}`);
console.log(`${faults.size} faults in ${projects.length} projects.`);
process.exitCode = faults.size > 0 ? 1 : 0;
