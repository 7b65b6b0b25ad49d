import { createRequire } from "node:module";
import type * as Morph from "ts-morph";

/** The default libraries that have been read, by path. A cache can fill it, and so spare ts-morph. */
export const libraryTexts: Map<string, string | null> = new Map();

let host: Morph.ts.ModuleResolutionHost | undefined;

function extract(file: string): string | undefined {
  if (!host) {
    const { Project }: typeof Morph = createRequire(import.meta.url)("ts-morph");
    host = new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  }
  return host.fileExists(file) ? host.readFile(file) : undefined;
}

export function readLibrary(file: string): string | undefined {
  if (!libraryTexts.has(file)) libraryTexts.set(file, extract(file) ?? null);
  return libraryTexts.get(file) ?? undefined;
}

/** Only the lines with which a library brings in others. */
export function readDirectives(file: string): string {
  const key = `${file} directives`;
  if (!libraryTexts.has(key)) {
    libraryTexts.set(
      key,
      extract(file)
        ?.match(/^\/\/\/ <reference .*/gm)
        ?.join("\n") ?? "",
    );
  }
  return libraryTexts.get(key)!;
}
