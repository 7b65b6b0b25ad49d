import { quote, reason } from "../../../runtime/internal.js";
import type { AssetRecord, FileFault } from "../../../world/internal.js";
import type { BuildError, TrialCause } from "../../server/internal.js";
import type { Editor } from "./editor.js";
import { brokenFiles, findProblems, type Finding } from "./problems.js";
import { manifestOf, resourcesOf } from "./resources.js";
import { server } from "./server.js";

/** The shortest delay before a review, in milliseconds. */
const MIN_DELAY = 250;
/** The delay before a review is this many times the duration of the last one. */
const DELAY_FACTOR = 8;

function keyOf({ type, location }: AssetRecord): string {
  return JSON.stringify([type, location]);
}

function findingOf({ message, text, place }: BuildError): Finding {
  const where = place ? `${place.name} › line ${place.line}` : "Build";
  return { level: "error", message, where, site: undefined, source: { text, place } };
}

/** Keeps the list of problems current, in the pauses between edits. */
export class ProblemWatcher {
  /** By place, the problems that running code reported, such as a shader that fails to compile. */
  readonly reported = new Map<string, Finding>();
  #found: Finding[] = [];
  /** The errors of the last build, or of the last trial of one, that no review finds. */
  #refused: Finding[] = [];
  #files = new Map<string, FileFault | null>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #cost = 0;
  /** The causes for which a trial is waiting to start. */
  readonly #due = new Set<TrialCause>();
  #trials: Promise<void> = Promise.resolve();

  /** `folder` is the absolute path of the content. */
  constructor(
    private readonly editor: Editor,
    private readonly folder: string,
  ) {
    editor.edited.listen(() => this.#schedule());
    editor.changed.listen(() => this.#timer !== undefined && this.#schedule());
    this.#schedule();
  }

  /** The errors come first. */
  get findings(): Finding[] {
    // A file that the review finds damaged also fails to decode, which is no second problem.
    const sites = new Set(this.#found.map(({ site }) => site?.keys[1]));
    const reported = [...this.reported.values()].filter(
      ({ site }) => !site || !sites.has(site.keys[1]),
    );
    const all = [...this.#refused, ...reported, ...this.#found];
    return ["error", "warning"].flatMap((level) => all.filter((each) => each.level === level));
  }

  /** Lists a problem of running code. A build runs no shader or decoder, so it is usually a warning. */
  report(where: string, message: string, level: Finding["level"] = "warning"): void {
    const document = manifestOf(this.editor)!;
    // As `Assets.describe` names a resource.
    const asset = resourcesOf(this.editor).find(
      ({ id, name }) => where === `Asset ${quote(name || id)}`,
    );
    const site = asset && { document, id: undefined, keys: ["assets", asset.id, "location"] };
    this.reported.set(where, { level, where, message, site });
    this.editor.changed.send();
  }

  /** Reviews the documents at once. */
  review(): Finding[] {
    const { editor } = this;
    const start = performance.now();
    try {
      const found = findProblems(editor, (record) => this.#files.get(keyOf(record)) ?? undefined);
      this.#found = [...brokenFiles(editor, this.folder), ...found];
    } catch (error) {
      const where = "The content cannot be checked";
      this.#found = [{ level: "error", where, message: reason(error), site: undefined }];
    }
    this.#cost = performance.now() - start;
    editor.changed.send();
    return this.#found;
  }

  /** Has the server try a build, for the errors that lie in the source and the lock. */
  tryBuild(cause: TrialCause): Promise<void> {
    if (this.#due.has(cause)) return this.#trials;
    this.#due.add(cause);
    return (this.#trials = this.#trials.then(async () => {
      this.#due.delete(cause);
      // Without a server the last results are kept. Saving will report that it is gone.
      const errors = await server.tryBuild(cause).catch(() => undefined);
      if (!errors || errors.length + this.#refused.length === 0) return;
      this.#refused = errors.map(findingOf);
      this.editor.changed.send();
    }));
  }

  /** Takes in a build's errors, so that the list has an error if the build had one. */
  async takeBuild(errors: readonly BuildError[]): Promise<void> {
    await this.#checkFiles();
    // The review has those of the content in better words, and with their fields.
    const agrees = this.review().some(({ level }) => level === "error");
    this.#refused = errors.filter(({ isOfContent }) => !isOfContent || !agrees).map(findingOf);
    this.editor.changed.send();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const rows = [...this.editor.documents.values()].reduce((n, d) => n + d.objects.length, 0);
    const pause = Math.max(MIN_DELAY, DELAY_FACTOR * (this.#cost || rows / 50));
    this.#timer = setTimeout(() => void this.#run(), Math.min(pause, 5000));
  }

  async #checkFiles(): Promise<void> {
    const records = resourcesOf(this.editor);
    const faults = await server.checkFiles(records).catch(() => undefined);
    if (faults) this.#files = new Map(records.map((record, at) => [keyOf(record), faults[at]!]));
  }

  async #run(): Promise<void> {
    this.#timer = undefined;
    await this.#checkFiles();
    if (this.#timer === undefined) this.review();
  }
}
