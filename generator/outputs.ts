import fs from "node:fs";
import path from "node:path";
import { QueryKind, attempt, hash, type Disk } from "./cache/disk.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import type { Recipe } from "./emit/index.js";
import { isCustomPath } from "./emit/names.js";
import type { EmitOptions } from "./emit/scope.js";
import { Formatting } from "./format/index.js";
import { findFormatInputs, type FormatInputs } from "./format/inputs.js";
import type { FormatPlace } from "./format/prettier.js";
import { memo } from "./scan/collections.js";
import type { Wanted } from "./write/plan.js";
import { hasSameTokens } from "./write/same-tokens.js";

/** The hashes of what a file was rendered from, of its unformatted text, and of it on the disk. */
export type Provenance = [subject: string, rendered: string, written: string];

/** What the output was made from. The text itself is not kept: the output folder has it. */
export interface OutputState {
  /** The key of Prettier's inputs. */
  format: string;
  files: [path: string, provenance: Provenance][];
}

export interface Made extends Wanted {
  provenance: Provenance;
}

/** A file that is done, or whose text is the result of this job of the formatter's. */
interface Started extends Pick<Made, "provenance" | "isOutdated"> {
  job?: number;
}

/** A class that was not scanned again has the very same model as before. */
const hashes = new WeakMap<object, string>();

/** `known` is what an earlier process found for the same model. */
export function hashOfSubject(subject: object, known?: string): string {
  let found = hashes.get(subject);
  if (!found) hashes.set(subject, (found = known ?? hash(JSON.stringify(subject))));
  return found;
}

/** Renders and formats the files that the output folder does not already hold. */
export class Outputs {
  /** Prettier's inputs, among which are `plugins`. `finish` brings both up to date. */
  inputs: FormatInputs;
  plugins: string[];
  readonly #known: Map<string, Provenance>;
  readonly #formatting: Formatting;
  readonly #started = new Map<string, Started>();

  constructor(
    private readonly place: FormatPlace,
    private readonly disk: Disk,
    { outputs: previous, plugins = [] }: { outputs?: OutputState | undefined; plugins?: string[] },
    /** A check takes a file in any layout, so it formats only those that seem to differ. */
    private readonly isCheck = false,
  ) {
    this.plugins = plugins;
    this.inputs = findFormatInputs(place, plugins, disk);
    this.#known = new Map(previous?.format === this.inputs.key ? previous.files : []);
    this.#formatting = new Formatting(place);
    if (previous) this.#formatting.prepare();
  }

  /** Begins on a file ahead of `finish`, so that other cores can format it meanwhile. */
  start(recipe: Recipe, options: EmitOptions): Started {
    const subject = options.importExtension + hashOfSubject(recipe.subject);
    const known = this.#known.get(recipe.path);
    const query = outputQuery(options.out, recipe.path);
    const intact = known && known[2] === this.disk.answer(query) ? known : undefined;
    if (intact?.[0] === subject) return { provenance: intact };

    return memo(this.#started, subject + recipe.path, (): Started => {
      const text = recipe.render(options);
      if (this.isCheck && holdsTokens(query.slice(1), recipe.path, text)) {
        return { provenance: [subject, "", ""] };
      }
      const rendered = hash(text);
      if (intact?.[1] === rendered) return { provenance: [subject, rendered, intact[2]] };
      // Asked also of a file that is not known, so that a watcher notices a change to it.
      this.disk.answer(query);
      const job = this.#formatting.add({ path: recipe.path, text });
      return { provenance: [subject, rendered, ""], isOutdated: intact !== undefined, job };
    });
  }

  /** All the files or one error: whatever stops Prettier for one file stops it for most. */
  async finish(
    recipes: Recipe[],
    options: EmitOptions,
    onProgress?: (done: number, total: number) => void,
  ): Promise<Made[] | Diagnostic> {
    const started = recipes.map((recipe) => this.start(recipe, options));
    const printed = await this.#formatting.finish(this.inputs, onProgress);
    // Files that were not formatted again still depend on the plugins that they had.
    const kept = this.#known.size > 0 ? this.plugins : [];
    this.plugins = [...new Set([...kept, ...this.#formatting.notes.plugins])].toSorted();
    this.inputs = findFormatInputs(this.place, this.plugins, this.disk);
    const made: Made[] = [];
    for (const [index, { job, ...file }] of started.entries()) {
      const text = job === undefined ? undefined : printed[job];
      if (typeof text === "object") return text;
      if (text !== undefined) file.provenance[2] = hash(text);
      made.push({ ...file, path: recipes[index]!.path, text });
    }
    return made;
  }

  close(): Promise<void> {
    return this.#formatting.close();
  }
}

/** Whether a file, which must be no link, has the tokens of code from our own templates. */
function holdsTokens(file: string, name: string, rendered: string): boolean {
  if (isCustomPath(name) || name.endsWith(".json")) return false;
  const written = attempt(() => fs.lstatSync(file).isFile() && fs.readFileSync(file, "utf8"));
  return typeof written === "string" && hasSameTokens(rendered, written);
}

export function outputQuery(out: string, file: string): string {
  return QueryKind.output + out + path.sep + (path.sep === "/" ? file : path.normalize(file));
}
