// Finds the samples: the fenced blocks of a page, and those of the doc comments in the source.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { globSync } from "tinyglobby";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

const SOURCE = ["runtime", "generator", "world", "editor", "integrations"];
const BLOCK_OR_NOTE =
  /^(?<indent> *)(?<fence>`{3,})(?<language>\w*).*\n(?<code>[^]*?)^\k<indent>\k<fence>$|^ *<!--\s*(?<note>[^]*?)\s*-->/gm;
const NOTE =
  /^(context|around|file|excerpt|tested in|page tested in|not run|not checked|refused|locked)(?::\s*|\s*\n|$)([^]*)$/;
/** An example with decorators: a code span on each line after the tag. */
const SPANS = /^@example\n((?:``` .* ```\n)+)(\n)/gm;
const asBlock = (_all, spans) => `\`\`\`ts\n${spans.replace(/^``` | ```$/gm, "")}\`\`\`\n`;

export const read = (file) => fs.readFileSync(path.join(REPOSITORY, file), "utf8");
export const lineAt = (text, index) => text.slice(0, index).split("\n").length;

/** The pages that people write. `docs/api/` is generated from the comments that `examples` reads. */
export function manualPages() {
  return globSync(["README.md", "docs/**/*.md", "!docs/api"], { cwd: REPOSITORY }).toSorted();
}

/** The samples in the doc comments of the source files at these paths. */
export function examples(paths = SOURCE) {
  const files = globSync(paths, { cwd: REPOSITORY, ignore: ["**/generated/**"] });
  return files
    .filter((file) => file.endsWith(".ts"))
    .toSorted()
    .flatMap((file) => {
      const commentLines = read(file).replace(/^(?: *\*(?: |$)(.*)|.*)$/gm, "$1");
      const lines = commentLines.split("\n");
      return samplesOf(file, commentLines.replace(SPANS, asBlock)).map((sample) => ({
        ...sample,
        inFence: lines[sample.line - 2].startsWith("```"),
      }));
    });
}

/**
 * Each sample has its place, `language`, `code`, and the `notes` of the comments just before it.
 * A `context` comment is a sample too, which no reader sees.
 */
export function samplesOf(file, text = read(file)) {
  const samples = [];
  const pageNotes = {};
  let notes = {};
  for (const { groups, index } of text.matchAll(BLOCK_OR_NOTE)) {
    const add = (language, code) => {
      const line = lineAt(text, index) + 1;
      samples.push({ file, line, language, code, notes: { ...pageNotes, ...notes } });
      notes = {};
    };
    if (groups.fence) {
      add(groups.language, groups.code.replace(new RegExp(`^${groups.indent}`, "gm"), ""));
      continue;
    }
    const [, name, value] = NOTE.exec(groups.note) ?? [];
    if (name === "context") add(path.extname(notes.file ?? "a.ts").slice(1), `${value}\n`);
    else if (name === "page tested in") pageNotes["tested in"] = value;
    else if (name) notes[name] = value;
  }
  return samples;
}
