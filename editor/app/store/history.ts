import type { Documents } from "../../../world/internal.js";
import type { Change } from "./unsaved-work.js";

/** What the editor shows. */
export interface Focus {
  /** The open scene or prefab. */
  stage: string | undefined;
  /** The document that the inspector shows: the stage, or one that was chosen in a panel. */
  document: string | undefined;
  /** The selected entities of the stage. */
  ids: readonly string[];
  /** The selected resource of the manifest, or item of a list. */
  item?: string | undefined;
}

type Side = "before" | "after";

export interface Step {
  label: string;
  /** By document. Documents are immutable, so both sides share the rows that the step left alone. */
  changes: Map<string, Change>;
  focus: Record<Side, Focus>;
}

const MAX_STEPS = 200;

export function changedNames(before: Documents, after: Documents): string[] {
  const names = new Set([...before.keys(), ...after.keys()]);
  return [...names].filter((name) => before.get(name) !== after.get(name));
}

export function renamedIn(focus: Focus, from: string, to: string): Focus {
  const [stage, document] = [focus.stage, focus.document].map((name) =>
    name === from ? to : name,
  );
  return { ...focus, stage, document };
}

/** The undo history, shared by all documents. */
export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];

  push(step: Step): void {
    if (step.changes.size === 0) return;
    this.done.push(step);
    if (this.done.length > MAX_STEPS) this.done.shift();
    this.undone.length = 0;
  }

  /** Takes the step to undo with `"before"`, or the one to redo with `"after"`. */
  take(side: Side): Step | undefined {
    const [from, to] = side === "before" ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    if (step) to.push(step);
    return step;
  }

  /** Follows a document that was renamed outside the editor. */
  rename(from: string, to: string): void {
    for (const { changes, focus } of [...this.done, ...this.undone]) {
      const change = changes.get(from);
      if (change) changes.set(to, change).delete(from);
      focus.before = renamedIn(focus.before, from, to);
      focus.after = renamedIn(focus.after, from, to);
    }
  }
}
