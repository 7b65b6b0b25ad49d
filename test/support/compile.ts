import path from "node:path";
import ts from "typescript";
import { REPOSITORY, type TestProject } from "./project.js";
import { oncePerWorker } from "./shared.js";

/** The trees of the default libraries and of this repository's typings, which every project reads. */
const trees = await oncePerWorker(
  "typings",
  async () => new Map<string, ts.SourceFile | undefined>(),
);

function compilerHost(options: ts.CompilerOptions): ts.CompilerHost {
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  const { module, moduleDetection, moduleResolution, alwaysStrict, strict } = options;
  host.getSourceFile = (name, version, ...rest) => {
    const parse = () => getSourceFile(name, version, ...rest);
    if (!name.endsWith(".d.ts") || !path.resolve(name).startsWith(REPOSITORY)) return parse();
    const key = JSON.stringify([
      name,
      version,
      module,
      moduleDetection,
      moduleResolution,
      alwaysStrict,
      strict,
    ]);
    if (!trees.has(key)) trees.set(key, parse());
    return trees.get(key);
  };
  return host;
}

/**
 * Compiles a project by its `tsconfig.json`, and gives the errors as `tsc` prints them. The compiler
 * runs in the worker, where it stays warm, so this is quicker than `project.tsc()`.
 */
export function compile(project: TestProject): string {
  const host = {
    getCurrentDirectory: () => project.root,
    getCanonicalFileName: (name: string) => name,
    getNewLine: () => "\n",
  };
  const config = ts.getParsedCommandLineOfConfigFile(project.path("tsconfig.json"), undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic(diagnostic) {
      throw new Error(ts.formatDiagnostic(diagnostic, host));
    },
  })!;
  const program = ts.createProgram({
    host: compilerHost(config.options),
    rootNames: config.fileNames,
    options: config.options,
    projectReferences: config.projectReferences,
    configFileParsingDiagnostics: ts.getConfigFileParsingDiagnostics(config),
  });
  const errors = [...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics];
  return ts.formatDiagnostics(errors, host);
}
