// Compiles the package into dist/. Tests may be running from dist/ meanwhile, so it is never wiped:
// each changed file is replaced in one step, and files whose source is gone are removed at the end.
// A type error fails the build but does not hold back the output.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { tsImport } from "tsx/esm/api";
import ts from "typescript";
import { compactTemplates } from "./compact-templates.js";

// From its source, since there may be no build yet.
const { writeAtomically } = await tsImport("../generator/write/atomic.ts", import.meta.url);

const root = fileURLToPath(new URL("..", import.meta.url));
const config = ts.getParsedCommandLineOfConfigFile(
  path.join(root, "tsconfig.build.json"),
  undefined,
  {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic(diagnostic) {
      report([diagnostic]);
      process.exit(1);
    },
  },
);
const { outDir, tsBuildInfoFile } = config.options;

// The compiler trusts its record of the last build, even where that build's output is gone.
const listed = config.fileNames.flatMap((source) => outputsOf(config, source));
if (!listed.every((file) => fs.existsSync(file))) fs.rmSync(tsBuildInfoFile, { force: true });

const changes = [];
const program = ts.createIncrementalProgram({
  rootNames: config.fileNames,
  options: config.options,
  configFileParsingDiagnostics: config.errors,
});
const diagnostics = [
  ...program.getConfigFileParsingDiagnostics(),
  ...program.getOptionsDiagnostics(),
  ...program.getGlobalDiagnostics(),
  ...program.getSyntacticDiagnostics(),
  ...program.getSemanticDiagnostics(),
  ...program.emit(undefined, addFile, undefined, false, { before: [compactTemplates] }).diagnostics,
];
addCommonJsTypings();
const failure = writeAtomically(changes);
if (failure) throw failure.error;
prune(new Set(listed));
report(diagnostics);

function outputsOf(commandLine, source) {
  if (source.endsWith(".d.ts")) return [];
  return ts.getOutputFileNames(commandLine, source, false).map((file) => path.resolve(file));
}

function addFile(file, text) {
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === text) return;
  const mode = text.startsWith("#!") ? 0o755 : 0o644;
  changes.push({ file, after: (staged) => fs.writeFileSync(staged, text, { mode }) });
}

/** Node can `require` an ES module, but under `module: node16` the compiler says otherwise (TS1479). */
function addCommonJsTypings() {
  const { exports } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
  for (const entry of Object.values(exports).filter((each) => each.require?.types)) {
    const text = `// @ts-ignore\nexport * from "./${path.basename(entry.default)}";\n`;
    addFile(path.join(root, entry.require.types), text);
  }
}

function prune(wanted) {
  for (const name of fs.readdirSync(outDir, { recursive: true })) {
    const file = path.resolve(outDir, name);
    if (/\.(js|d\.ts)$/.test(name) && !wanted.has(file)) fs.rmSync(file, { force: true });
  }
}

function report(found) {
  if (found.length === 0) return;
  const format = process.stderr.isTTY
    ? ts.formatDiagnosticsWithColorAndContext
    : ts.formatDiagnostics;
  const host = {
    getCanonicalFileName: (file) => file,
    getCurrentDirectory: () => root,
    getNewLine: () => "\n",
  };
  process.stderr.write(format(found, host));
  process.exitCode = 1;
}
