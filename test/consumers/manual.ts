// Reads the code blocks of a page of the manual, and applies them to a project as a reader would.
import fs from "node:fs";
import path from "node:path";
import { REPOSITORY } from "../support/project.js";
import type { Consumer } from "./harness.js";

export interface Block {
  /** The file that the sentence before the block ends with, as in "Create `src/bat.ts`:". */
  file: string | undefined;
  language: string;
  text: string;
}

export function blocksOf(page: string): Block[] {
  const manual = fs.readFileSync(path.join(REPOSITORY, "docs", page), "utf8");
  const blocks = manual.matchAll(/(?:`([\w./-]+)`:\n\n(?:<!--.*\n+)*)?^```(\w+).*\n([^]*?)^```$/gm);
  return [...blocks].map(([, file, language, text]) => ({ file, language, text }));
}

/** Writes the block's file, or edits it if the block is a diff. */
export function paste(project: Consumer, { file, language, text }: Block): void {
  if (language !== "diff") return project.write({ [file]: text });
  const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) =>
    text.replace(other, "").replace(/^./gm, ""),
  );
  project.edit(file, before, after);
}
