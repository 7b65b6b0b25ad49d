import path from "node:path";
import { loadProject } from "../generator/config/index.js";
import { configFileOf, type ProjectOptions } from "../generator/config/location.js";
import { displayPath, isWithin } from "../generator/paths.js";
import type { Project } from "../generator/project.js";
import { ExitCode } from "./exit-code.js";
import { setUpDecorators } from "./init/decorators.js";
import { setUpAttributes, setUpDriver } from "./init/git.js";
import { dependsOn, Plan } from "./init/plan.js";
import { report, reportStop } from "./report.js";

const SCHEMA = "./node_modules/reflectory/schemas/config.json";
const SCRIPTS = ["generate", "check"];
const COMPILER_OPTIONS = { target: "es2022", module: "nodenext", strict: true, skipLibCheck: true };

function print(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The file with the game's options. Vite's templates have a root that only lists references. */
function findTsconfig(plan: Plan, { tsconfig }: Project): string {
  const root = plan.readJson(tsconfig);
  if (!root) plan.write(tsconfig, print({ compilerOptions: COMPILER_OPTIONS }), "created");
  const app = path.join(path.dirname(tsconfig), "tsconfig.app.json");
  return root?.files?.length === 0 && plan.read(app) !== undefined ? app : tsconfig;
}

/** A new configuration has the defaults, but for an output folder that the compiler would refuse. */
function configure(plan: Plan, project: Project, file: string, tsconfig: string): Project {
  if (project.configFile) return project;
  const rootDir = plan.readJson(tsconfig)?.compilerOptions?.rootDir;
  const sources = typeof rootDir === "string" && path.resolve(path.dirname(tsconfig), rootDir);
  const out =
    sources && !isWithin(sources, project.out) ? path.join(sources, "generated") : project.out;
  const paths = Object.entries({ out, content: project.content });
  const settings = paths.map(([key, value]) => [key, displayPath(project.root, value)]);
  plan.write(file, print({ $schema: SCHEMA, ...Object.fromEntries(settings) }), "created");
  return { ...project, out };
}

function addScripts(plan: Plan, config: string): void {
  const name = path.basename(config);
  const flag = name === "reflectory.config.json" ? "" : ` --config ${JSON.stringify(name)}`;
  for (const command of SCRIPTS) {
    const scripts = plan.readJson("package.json")!.scripts ?? {};
    if (Object.values(scripts).some((line) => String(line).includes(`reflectory ${command}`)))
      continue;
    const free = [command, `reflectory:${command}`].find((each) => !Object.hasOwn(scripts, each));
    if (!free) continue;
    const line = `reflectory ${command}${flag}`;
    plan.setJson("package.json", ["scripts", free], line, `added the script "${free}"`);
  }
}

/** Prettier would lay content out differently from every save. */
function spareFromPrettier(plan: Plan, { root, content, lock }: Project): void {
  for (const file of [content, lock].filter((each) => isWithin(root, each) && each !== root)) {
    const name = displayPath(root, file);
    plan.addLine(".prettierignore", `/${name}`, `left ${name} to Reflectory`);
  }
}

function setUp(found: Project, config: string): Plan {
  const plan = new Plan(found.root);
  if (!plan.readJson("package.json")) {
    plan.write("package.json", print({ private: true, type: "module" }), "created");
  }
  const manifest = plan.readJson("package.json")!;
  const tsconfig = findTsconfig(plan, found);
  const project = configure(plan, found, config, tsconfig);
  addScripts(plan, config);
  setUpDecorators(plan, manifest, tsconfig, project.out);
  setUpAttributes(plan, project);
  if (dependsOn(manifest, "prettier")) spareFromPrettier(plan, project);
  if (manifest.type !== "module") {
    plan.advice.push(
      `Reflectory is ESM only. Unless a bundler loads your code, add "type": "module" to package.json.`,
    );
  }
  plan.apply();
  setUpDriver(plan);
  return plan;
}

export function run(options: ProjectOptions): ExitCode {
  const { project, diagnostics } = loadProject(options);
  if (!project) {
    report(diagnostics);
    return ExitCode.error;
  }
  try {
    const { changes, advice } = setUp(project, configFileOf(options));
    const next = "Next, mark a class, and run `reflectory generate` and `reflectory lock`.";
    const lines =
      changes.length > 0 ? [...changes, "", next] : ["All is set up. Nothing was changed."];
    process.stdout.write(`${[...lines, ...advice].join("\n")}\n`);
    return ExitCode.ok;
  } catch (error) {
    return reportStop(error);
  }
}
