import type { Problem } from "../error.js";
import { batch } from "./changes.js";
import type { Cvars } from "./cvar.js";
import { decode } from "./decode.js";
import { cvarFaults, Warning } from "./faults.js";
import { VERSION, versionOf } from "./load.js";
import type { CvarSet } from "./set.js";
import type { CvarStore } from "./stores.js";
import { parse } from "./syntax.js";
import { Written } from "./values.js";
import type { Variable } from "./variable.js";

// Every host has these, though the language does not.
declare function setTimeout(callback: () => void, delay: number): unknown;
declare function clearTimeout(timer: unknown): void;

/** The global object, which has these methods in a page. */
const page = globalThis as Partial<
  Record<"addEventListener" | "removeEventListener", (type: string, listener: () => void) => void>
>;

/** After either of these, a page may never run another timer. */
const LEAVING = ["pagehide", "visibilitychange"];

/** The least time between two writes, in milliseconds, since a slider changes a cvar on every frame. */
const PAUSE = 250;

/** What `persistCvars` returns. */
export interface Persistence {
  /** The warnings of the first load. */
  readonly warnings: Problem[];
  /** Writes the changes now, as is needed before `process.exit`. Returns whether all are stored. */
  flush(): boolean;
  /** Flushes, and stops saving. */
  close(): void;
}

/**
 * Loads the cvars from a store, and saves them to it after each change. It never throws: a store's
 * failures go to the listeners of `cvars.onWarning`.
 * @example
 * ```ts
 * persistCvars(createCvars(registry), localStore());
 * ```
 */
export function persistCvars(cvars: Cvars, store: CvarStore): Persistence {
  const set = cvars as CvarSet;
  const unsaved = new Set<Variable>();
  /** The store's text when it was last read or written. */
  let known: string | undefined;
  let lastFault: string | undefined;
  let timer: unknown;
  let isWaiting = false;

  /** Takes in what an editor or another tab has stored meanwhile, under this run's unsaved changes. */
  function reload(): Problem[] {
    const file = store.read();
    const text = decode(file ?? "");
    if (text === known) return [];
    // Only a file that can be loaded says what was reset. A missing one is written again, whole.
    const isLoadable = file !== undefined && !parse(text).some((line) => versionOf(line) > VERSION);
    const replaced = isLoadable ? known : undefined;
    known = text;
    return batch(() => {
      const own = [...unsaved].map((each) => [each, each.isSet && each.asString()] as const);
      set.config.remove(parse(replaced ?? ""));
      const warnings = set.load(file ?? "");
      for (const variable of set.list()) {
        if (variable.isSet && set.config.entriesOf(variable).length === 0) variable.reset();
      }
      for (const [variable, value] of own) {
        if (value === false) variable.reset();
        else variable.write(new Written(value, variable.type === "string"));
      }
      return warnings;
    });
  }

  /** Reads first, so a store that cannot be read is never overwritten. */
  function flush(): boolean {
    if (unsaved.size === 0) return true;
    try {
      for (const warning of reload()) set.warn(warning);
      const text = set.save();
      if (text !== known) store.write(text);
      [known, lastFault] = [text, undefined];
      unsaved.clear();
      return true;
    } catch (error) {
      const fault = cvarFaults.cvarsNotSaved(error);
      const isNew = String(fault) !== lastFault;
      lastFault = String(fault);
      if (isNew) set.warn(new Warning("", fault));
      return false;
    }
  }

  function saveAndPause(): void {
    if (!set.recorders.has(record)) return;
    isWaiting = unsaved.size > 0 && flush();
    if (isWaiting) timer = setTimeout(saveAndPause, PAUSE);
  }

  function record(variable: Variable): void {
    unsaved.add(variable);
    if (!isWaiting) void Promise.resolve().then(saveAndPause);
    isWaiting = true;
  }

  /** Also ends the pause, so that a change made while the page is left is saved too. */
  function saveNow(): void {
    clearTimeout(timer);
    isWaiting = false;
    flush();
  }

  set.recorders.add(record);
  for (const type of LEAVING) page.addEventListener?.(type, saveNow);
  let warnings: Problem[];
  try {
    warnings = reload();
  } catch (error) {
    warnings = [new Warning("", cvarFaults.cvarsNotLoaded(error))];
  }
  for (const warning of warnings) set.warn(warning);
  return {
    warnings,
    flush,
    close(): void {
      saveNow();
      set.recorders.delete(record);
      for (const type of LEAVING) page.removeEventListener?.(type, saveNow);
    },
  };
}
