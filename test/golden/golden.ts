import path from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { beforeAll, expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, TestProject, tsconfig, type Files } from "../support/project.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

export const STRICTEST = {
  noPropertyAccessFromIndexSignature: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  verbatimModuleSyntax: true,
  isolatedModules: true,
};

/** A temporary project with a fixture's sources and no output yet. */
export function fixtureProject(name: string, compilerOptions: object = {}): TestProject {
  const sources = new TestProject(path.join(FIXTURES, name)).snapshot("src");
  return createProject({
    ...Object.fromEntries(Object.entries(sources).map(([file, text]) => [`src/${file}`, text])),
    "tsconfig.json": tsconfig({ ...STRICTEST, ...compilerOptions }),
  });
}

export async function generateCleanly(project: TestProject): Promise<void> {
  const { status, diagnostics } = await project.generate();
  expect(diagnostics).toEqual([]);
  expect(status).toBe("ok");
}

/** The fixtures' own enums and inferred types break these two rules, so only the output is held to them. */
function isolationErrors(project: TestProject): string[] {
  const extra = { declaration: true, isolatedDeclarations: true, erasableSyntaxOnly: true };
  const json = JSON.parse(project.read("tsconfig.json"));
  const { fileNames, options } = ts.parseJsonConfigFileContent(json, ts.sys, project.root, extra);
  const program = ts.createProgram(fileNames, options);
  return Object.keys(project.snapshot()).flatMap((name) => {
    const file = program.getSourceFile(project.path(`generated/${name}`))!;
    return [
      ...program.getSemanticDiagnostics(file),
      ...program.getDeclarationDiagnostics(file),
    ].map(({ messageText }) => `${name}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
  });
}

/**
 * Generates a fixture before the file's tests, and adds the tests that every fixture must pass.
 * After a deliberate change of the output, `npm test -- test/golden --update` rewrites the expected files.
 */
export function goldenProject(name: string, compilerOptions = {}, files: Files = {}): TestProject {
  const project = fixtureProject(name, compilerOptions);
  project.write(files);
  const expected = path.join(FIXTURES, name, "generated");
  beforeAll(() => generateCleanly(project));

  test("the output is the committed one", async () => {
    for (const [file, text] of Object.entries(project.snapshot())) {
      await expect(text).toMatchFileSnapshot(path.join(expected, file));
    }
  });

  test("no committed file is left over", () => {
    const committed = new TestProject(path.join(FIXTURES, name)).snapshot();
    const left = Object.keys(committed).filter((file) => !project.exists(`generated/${file}`));
    expect(left).toEqual([]);
  });

  test("the output compiles under the strictest settings, with no escape from them", () => {
    expect(compile(project)).toBe("");
    expect(isolationErrors(project)).toEqual([]);
    expect(Object.values(project.snapshot()).join("")).not.toMatch(/\bany\b|@ts-/);
  });
  return project;
}
