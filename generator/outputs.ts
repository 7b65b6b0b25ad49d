import path from "node:path";
import { QueryKind, hash, type Disk } from "./cache/disk.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import type { Recipe } from "./emit/index.js";
import type { EmitOptions } from "./emit/scope.js";
import { Formatting } from "./format/index.js";
import { findFormatInputs, type FormatInputs } from "./format/inputs.js";
import type { FormatPlace } from "./format/prettier.js";
import type { Wanted } from "./write/plan.js";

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
  readonly #known: Map<string, Provenance>;
  readonly #formatting: Formatting;
  readonly #started = new Map<string, Started>();

  constructor(
    private readonly place: FormatPlace,
    private readonly disk: Disk,
    previous: OutputState | undefined,
    public plugins: string[] = [],
  ) {
    this.inputs = findFormatInputs(place, plugins, disk);
    this.#known = new Map(previous?.format === this.inputs.key ? previous.files : []);
    this.#formatting = new Formatting(place);
    if (previous) this.#formatting.prepare();
  }

  /** Begins on a file ahead of `finish`, so that other cores can format it meanwhile. */
  start(recipe: Recipe, options: EmitOptions): Started {
    const subject = options.importExtension + hashOfSubject(recipe.subject);
    const known = this.#known.get(recipe.path);
    const isIntact = known?.[2] === this.disk.answer(outputQuery(options.out, recipe.path));
    if (isIntact && known[0] === subject) return { provenance: known };

    let started = this.#started.get(subject + recipe.path);
    if (!started) {
      const text = recipe.render(options);
      const rendered = hash(text);
      started =
        isIntact && known[1] === rendered
          ? { provenance: [subject, rendered, known[2]] }
          : {
              provenance: [subject, rendered, ""],
              isOutdated: isIntact,
              job: this.#formatting.add({ path: recipe.path, text }),
            };
      this.#started.set(subject + recipe.path, started);
    }
    return started;
  }

  /** All the files or one error: whatever stops Prettier for one file stops it for most. */
  async finish(
    recipes: Recipe[],
    options: EmitOptions,
    onProgress?: (done: number, total: number) => void,
  ): Promise<Made[] | Diagnostic> {
    const started = recipes.map((recipe) => this.start(recipe, options));
    const printed = await this.#formatting.finish(this.inputs.isStale, onProgress);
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

export function outputQuery(out: string, file: string): string {
  return QueryKind.output + out + path.sep + (path.sep === "/" ? file : path.normalize(file));
}
