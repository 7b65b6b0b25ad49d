import { reason } from "../../../runtime/internal.js";
import type { Editor } from "./editor.js";
import { findProblems, type Finding } from "./problems.js";
import { resourcesOf } from "./resources.js";
import { server } from "./server.js";

/** The shortest delay before a review, in milliseconds. */
const MIN_DELAY = 250;
/** The delay before a review is this many times the duration of the last one. */
const DELAY_FACTOR = 8;

/** Keeps the list of problems current, in the pauses between edits. */
export class ProblemWatcher {
  /** By place, the problems that running code reported, such as a shader that fails to compile. */
  readonly reported = new Map<string, Finding>();
  #found: Finding[] = [];
  #locations = new Map<string, string>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #cost = 0;

  constructor(private readonly editor: Editor) {
    editor.edited.listen(() => this.#schedule());
    editor.changed.listen(() => this.#timer !== undefined && this.#schedule());
    this.#schedule();
  }

  get findings(): Finding[] {
    return [...this.reported.values(), ...this.#found];
  }

  report(where: string, message: string): void {
    this.reported.set(where, { level: "error", where, message, site: undefined });
    this.editor.changed.send();
  }

  /** Reviews the documents at once. */
  review(): Finding[] {
    const start = performance.now();
    try {
      this.#found = findProblems(this.editor, this.#locations);
    } catch (error) {
      const where = "The content cannot be checked";
      this.#found = [{ level: "error", where, message: reason(error), site: undefined }];
    }
    this.#cost = performance.now() - start;
    this.editor.changed.send();
    return this.#found;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const rows = [...this.editor.documents.values()].reduce((n, d) => n + d.objects.length, 0);
    const pause = Math.max(MIN_DELAY, DELAY_FACTOR * (this.#cost || rows / 50));
    this.#timer = setTimeout(() => void this.#run(), Math.min(pause, 5000));
  }

  async #run(): Promise<void> {
    this.#timer = undefined;
    const locations = resourcesOf(this.editor).map(({ location }) => location);
    // Without a server the last results are kept. Saving will report that it is gone.
    const faults = await server.checkLocations(locations).catch(() => undefined);
    if (faults) this.#locations = new Map(locations.map((file, at) => [file, faults[at] ?? ""]));
    if (this.#timer === undefined) this.review();
  }
}
