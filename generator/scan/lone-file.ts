import { ts } from "@ts-morph/common";
import { MAX_CHAIN, markerRoleIn } from "./syntax/markers.js";
import { unwrap } from "./syntax/nodes.js";
import { declarationOf, initializerOf } from "./syntax/symbols.js";

export interface MarkerDecorators {
  /** Where each marker's `@` is in the text. */
  offsets: number[];
  /** The source files that the answer may depend on. */
  sources: string[];
}

/** A file outside the project need not suit its module settings, and no marker needs the DOM. */
const FORCED: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowJs: true,
  lib: ["lib.es2022.d.ts"],
  types: [],
};

/** Finds the markers in one file's text by their types. The file may be unsaved, or in no project. */
export async function findMarkerDecorators(file: string, text: string): Promise<MarkerDecorators> {
  // Nothing else needs ts-morph itself, which is slow to load.
  const { Project: MorphProject } = await import("ts-morph");
  const morph = new MorphProject({ compilerOptions: { ...optionsFor(file), ...FORCED } });
  // ts-morph would drop a byte order mark, and so shift every offset.
  const source = morph.createSourceFile(file, text.replace(/^\uFEFF/, " "), { overwrite: true });
  const program = morph.getProgram().compilerObject;
  const checker = program.getTypeChecker();
  return {
    offsets: source
      .getDescendantsOfKind(ts.SyntaxKind.Decorator)
      .filter(({ compilerNode }) => isMarker(checker, compilerNode.expression, 0))
      .map((decorator) => decorator.getStart()),
    sources: program
      .getSourceFiles()
      .filter(({ isDeclarationFile }) => !isDeclarationFile)
      .map(({ fileName }) => fileName),
  };
}

/** The options of the nearest tsconfig, or of a project that it refers to if that has the file. */
function optionsFor(file: string): ts.CompilerOptions | undefined {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const read = (config: string | undefined): ts.ParsedCommandLine | undefined =>
    config ? ts.getParsedCommandLineOfConfigFile(config, undefined, host) : undefined;
  const nearest = read(ts.findConfigFile(file, ts.sys.fileExists));
  const referred = nearest?.projectReferences?.map((each) =>
    read(ts.resolveProjectReferencePath(each)),
  );
  return (referred?.find((each) => each?.fileNames.includes(file)) ?? nearest)?.options;
}

function isMarker(checker: ts.TypeChecker, written: ts.Node, depth: number): boolean {
  if (depth > MAX_CHAIN) return false;
  const node = unwrap(written);
  if (ts.isCallExpression(node) && isMarker(checker, node.expression, depth + 1)) return true;
  if (markerRoleIn(checker, checker.getTypeAtLocation(node))) return true;
  const initializer = initializerOf(declarationOf(checker, node));
  return initializer !== undefined && isMarker(checker, initializer, depth + 1);
}
