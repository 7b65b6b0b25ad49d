import ts from "typescript";
import type { TestProject } from "./project.js";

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
    rootNames: config.fileNames,
    options: config.options,
    projectReferences: config.projectReferences,
    configFileParsingDiagnostics: ts.getConfigFileParsingDiagnostics(config),
  });
  const errors = [...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics];
  return ts.formatDiagnostics(errors, host);
}
