// Follows what a step reads and assigns, to tell which of its results owe nothing to the save game.
import { fieldNamed, memo, type Fields, type Run, type Step } from "../../runtime/internal.js";
import type { Migrations } from "../../runtime/index.js";

/** What a value was made of. */
export interface Sources {
  saved?: boolean | undefined;
  /** A field that is newer than the save. */
  newer?: boolean | undefined;
  /** The name of such a field, for which the scene's value is not known. */
  unknown?: string | undefined;
}

function join(a: Sources, b: Sources): Sources {
  return { saved: a.saved || b.saved, newer: a.newer || b.newer, unknown: a.unknown ?? b.unknown };
}

export function isFromScene({ saved, newer }: Sources = {}): boolean {
  return !saved && newer === true;
}

/** What the text of a step shows. */
interface Outline {
  words: Set<string>;
  /** The names that it seems to assign, on any branch. */
  targets: string[];
  /** Whether it hands the whole object to other code. */
  passesObject: boolean;
  /** Whether it has no variable and no branch, so that an assignment depends only on the reads since the last. */
  isStraight: boolean;
}

const outlines = /* @__PURE__ */ new WeakMap<Step, Outline>();

function outlineOf(step: Step): Outline {
  return memo(outlines, step, () => {
    const { migrations } = step.owner.class() as { migrations?: Migrations };
    const text = String(migrations![step.version]);
    const words: string[] = text.match(/[\p{L}\p{N}_$]+\.?/gu) ?? [];
    const parameter = /([\p{L}\p{N}_$]+)\s*(?:[),]|=>)/u.exec(text)?.[1];
    const passesObject = words.filter((word) => word === parameter).length !== 1;
    const carries = /\b(const|let|var|if|for|while|switch|try|return)\b|&&|\|\||\?/.test(text);
    return {
      words: new Set(words.map((word) => word.replace(".", ""))),
      targets: text.match(/[\p{L}\p{N}_$]+(?=["'\]]*\s*(:|[-+*/?|&]*=(?![=>])))/gu) ?? [],
      passesObject,
      isStraight: !passesObject && !carries,
    };
  });
}

/** One object's way through one run of steps. Where it cannot tell, a result depends on all that was read. */
export class StepTrace {
  /** By `keyOf` each field that does not simply hold what was saved. */
  readonly sources: Map<string, Sources> = new Map();
  /** The fields that were assigned right after reads of newer fields alone. In a step with branches that is only a hint. */
  readonly followNewer: Set<string> = new Set();
  /** The fields that were read or assigned. */
  readonly used: Set<string> = new Set();
  readonly #outlines: Outline[];
  readonly #isStraight: boolean;
  #all: Sources = {};
  /** The reads since the last assignment. */
  #recent: Sources | undefined;
  #mixed: string | undefined;
  readonly #saved: Set<string>;
  /** The fields on which any read of the step may have a bearing, such as a list that it can change in place. */
  readonly #exposed = new Set<string>();

  /** `saved` has the names of the fields that come from the save. */
  constructor(
    private readonly run: Run,
    saved: string[],
  ) {
    this.#saved = new Set(saved.map((name) => this.keyOf(name)));
    this.#outlines = run.steps.map(outlineOf);
    this.#isStraight = this.#outlines.every(({ isStraight }) => isStraight);
  }

  /** One name for all the names of a field. */
  keyOf(name: string): string {
    const { steps, binding } = this.run;
    const [key = name, field] =
      Object.entries(steps[0]!.record?.spec.fields ?? {}).find(([each, { was = [], becomes }]) =>
        [each, becomes, ...was].includes(name),
      ) ?? [];
    const latest = field?.becomes ?? key;
    return fieldNamed(binding, latest)?.name ?? latest;
  }

  watch(fields: Fields): Fields {
    const read = (name: string | symbol): void => {
      if (typeof name !== "string") return;
      const key = this.keyOf(name);
      const sources = this.#sourcesOf(key);
      this.used.add(key);
      [this.#all, this.#recent] = [join(this.#all, sources), join(this.#recent ?? {}, sources)];
      if (name in fields && typeof fields[name] === "object") this.#exposed.add(key);
    };
    return new Proxy(fields, {
      get: (_, name) => (read(name), fields[name as string]),
      has: (_, name) => (read(name), name in fields),
      set: (_, name: string, value) => {
        const key = this.keyOf(name);
        if (isFromScene(this.#recent)) this.followNewer.add(key);
        this.sources.set(key, this.#endStatement());
        this.used.add(key);
        // What the step reads later may decide whether this assignment is the last.
        if (!this.#isStraight) this.#exposed.add(key);
        return Reflect.set(fields, name, value);
      },
    });
  }

  /** A `constant` field, or one that is missing, has no sources. */
  #sourcesOf(key: string): Sources {
    return this.sources.get(key) ?? { saved: this.#saved.has(key) };
  }

  #endStatement(): Sources {
    const sources = (this.#isStraight && this.#recent) || this.#all;
    if (sources.saved) this.#mixed ??= sources.unknown;
    this.#recent = undefined;
    return sources;
  }

  /** The fields that the step has left alone, and might have assigned had the save been another. */
  passedOver(): string[] {
    if (this.#isStraight || !this.#all.saved) return [];
    const keys = this.#outlines.flatMap(({ targets }) => targets.map((name) => this.keyOf(name)));
    return keys.filter((key) => !this.used.has(key) && !this.#saved.has(key));
  }

  /** Ends the trace, and gives a field whose unknown value may have met a saved one, if there is such a field. */
  close(): string | undefined {
    if (this.#recent) this.#endStatement();
    for (const key of this.#exposed) {
      const before = this.#sourcesOf(key);
      if (this.#all.saved) this.#mixed ??= before.unknown;
      this.sources.set(key, join(before, this.#all));
    }
    if (this.#isStraight) return this.#mixed;
    // With the scene's value, the step might have taken another branch.
    const mayUseSaved = ({ words, passesObject }: Outline): boolean =>
      passesObject || [...words].some((word) => this.#saved.has(this.keyOf(word)));
    const { saved: readSaved, unknown } = this.#all;
    return unknown !== undefined && (readSaved || this.#outlines.some(mayUseSaved))
      ? unknown
      : undefined;
  }
}
