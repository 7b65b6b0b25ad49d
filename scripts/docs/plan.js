// Decides how each sample of a page is checked, and groups its modules into as few projects as it can.
import fs from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import { parse as parseJsonc } from "jsonc-parser";
import { closureOf, Scope } from "./modules.js";
import { read, REPOSITORY } from "./pages.js";
import { withResultChecks } from "./stated-results.js";

const ENGINE = /from "(phaser|excalibur|pixi\.js|@babylonjs\/core)\b/;
/** What is only declared has a type and no value, so the samples that use it cannot run. */
const DECLARED = /^declare (const|function|class) /m;
/** `commands.js` checks the commands in these. The rest of them is output, or a picture. */
const NOT_CODE = ["sh", "console", "yaml", "text", "mermaid"];

const configSchema = JSON.parse(read("schemas/config.json"));
const ajv = new Ajv({ strict: false });

/**
 * Gives the projects of a page, and sets each sample's `outcome`. With `apart`, a sample sees
 * nothing of those before it.
 */
export function planProjects(samples, report, { apart = false } = {}) {
  const projects = [];
  const files = {};
  let scope = new Scope();
  for (const [at, sample] of samples.entries()) {
    const { notes } = sample;
    if (apart) scope = new Scope();
    if (notes["tested in"]) checkTest(sample, report);
    if (sample.language === "diff") applyDiff(sample, samples.slice(0, at));
    if (notes.file && !/\.[jt]s$/.test(notes.file)) files[notes.file] = sample.code;

    let code;
    if (notes["not checked"]) sample.outcome = "not checked";
    else if (notes.excerpt === "generated") {
      sample.outcome = "excerpt";
      if (projects.length > 0) projects.at(-1).excerpts.push(sample);
      else report(sample, "No sample before this one has a marked class");
    } else if (notes.excerpt) {
      sample.outcome = "excerpt";
      const exists = fs.existsSync(path.join(REPOSITORY, notes.excerpt));
      checkExcerpt(sample, [exists ? read(notes.excerpt) : ""], report);
    } else if (/^[jt]s$/.test(sample.language)) code = codeOf(sample, report);
    else if (/^jsonc?$/.test(sample.language)) code = checkJson(sample, report);
    else if (notes["tested in"]) sample.outcome = "tested elsewhere";
    else if (NOT_CODE.includes(sample.language)) sample.outcome = "commands or output";
    else report(sample, `Nothing checks this block. See "Samples" in docs/contributing.md`);

    if (code === undefined) continue;
    const modules = scope.add(sample, code);
    const needed = [...new Set(modules.flatMap(closureOf))];
    const project = projectFor(needed, projects, sample.notes.refused);
    project.modules = [...new Set([...project.modules, ...needed])];
    project.shown.push(...modules);
    Object.assign(project.files, files);
    const isRun = !needed.some(
      ({ sample, text }) => sample.notes["not run"] || DECLARED.test(text),
    );
    if (project.engine) sample.outcome = "needs an engine";
    else if (notes["tested in"]) sample.outcome = "compiled, and tested elsewhere";
    else sample.outcome = isRun && !notes.refused ? "run" : "compiled";
  }
  return projects;
}

/** A project takes samples until one declares a class again. The next one keeps the other classes. */
function projectFor(needed, projects, refused) {
  const engine = needed.map(({ text }) => ENGINE.exec(text)?.[1]).find(Boolean);
  const clashes = (module) =>
    needed.some((other) => other !== module && other.marks.some((id) => module.marks.includes(id)));
  const last = projects.findLast((project) => project.engine === engine && !project.refused);
  if (last && !refused && !last.modules.some(clashes)) return last;
  const kept = (last?.modules ?? []).filter(({ marks }) => marks.length > 0).map(closureOf);
  const modules = [...new Set(kept.filter((closure) => !closure.some(clashes)).flat())];
  projects.push({ engine, refused, modules, shown: [], excerpts: [], files: {} });
  return projects.at(-1);
}

function codeOf(sample, report) {
  const { code, results } = withResultChecks(sample, report);
  sample.results = results;
  if (!sample.notes.around) return code;
  const [before, after] = sample.notes.around.split("…");
  sample.linesBefore = before.split("\n").length - 1;
  return before + code + after;
}

/** Makes a diff the sample that results from it, if it fits an earlier one. */
function applyDiff(sample, earlier) {
  const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) =>
    sample.code.replace(other, "").replace(/^./gm, ""),
  );
  const base = earlier.findLast(({ code }) => `\n${code}`.includes(`\n${before}`));
  if (!base || before === "") return;
  sample.language = base.language;
  sample.code = base.code.replace(before, () => after);
  sample.notes = { file: base.notes.file, around: base.notes.around, ...sample.notes };
}

/** Parses the sample and checks a configuration. For a document, gives the code that loads it. */
function checkJson(sample, report) {
  sample.outcome = "parsed";
  const errors = [];
  const data = parseJsonc(sample.code, errors, { disallowComments: sample.language === "json" });
  if (errors.length > 0) return void report(sample, "This is not valid JSON");
  const keys = Object.keys(data ?? {});
  if (data?.reflectory === 1) {
    const text = JSON.stringify(sample.code);
    const options = "{ onWarning(problem) { throw new Error(problem.message); } }";
    // Naming the classes brings them into the project.
    const classes = Object.keys(data.types ?? {}).filter((id) => /^(reflectory:)?[A-Z]/.test(id));
    const names = classes.map((id) => id.replace("reflectory:", ""));
    return `void [${names}]; fromJson(registry, ${text}, ${options});`;
  }
  const isConfig = !data?.name && keys.some((key) => key in configSchema.properties);
  if (isConfig && !ajv.validate(configSchema, data)) {
    report(sample, `This is not a valid configuration: ${ajv.errorsText()}`);
  }
  return undefined;
}

function checkTest(sample, report) {
  const test = sample.notes["tested in"];
  const name = path.basename(sample.file, ".md");
  if (!fs.existsSync(path.join(REPOSITORY, test)) || !read(test).includes(name)) {
    report(sample, `${test} does not read ${sample.file}`);
  }
}

/** Each paragraph of an excerpt must be in one of the texts, line for line. `// …` leaves lines out. */
export function checkExcerpt(sample, texts, report) {
  const squeeze = (text) => text.replace(/^\s+/gm, "").trim();
  const whole = squeeze(texts.join("\n"));
  for (const part of sample.code.split(/^\s*(?:\/\/ …|…)?\n/m).map(squeeze)) {
    if (!whole.includes(part)) report(sample, `This is not in ${sample.notes.excerpt}:\n${part}`);
  }
}
