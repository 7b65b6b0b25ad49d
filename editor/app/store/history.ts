import type { DocumentData } from "../../../runtime/internal.js";
import type { Documents } from "../../../world/internal.js";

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
  /** Documents are immutable, so both sides share the rows that the step left alone. */
  documents: Map<string, Record<Side, DocumentData | undefined>>;
  focus: Record<Side, Focus>;
}

const MAX_STEPS = 200;

export function changedNames(before: Documents, after: Documents): string[] {
  const names = new Set([...before.keys(), ...after.keys()]);
  return [...names].filter((name) => before.get(name) !== after.get(name));
}

/** The undo history, shared by all documents. */
export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];

  push(label: string, before: Documents, after: Documents, focus: Step["focus"]): void {
    const pairs = changedNames(before, after).map(
      (name) => [name, { before: before.get(name), after: after.get(name) }] as const,
    );
    if (pairs.length === 0) return;
    this.done.push({ label, documents: new Map(pairs), focus });
    if (this.done.length > MAX_STEPS) this.done.shift();
    this.undone.length = 0;
  }

  /** Undoes with `"before"` or redoes with `"after"`, and returns the resulting state. */
  restore(side: Side, now: Documents): [Documents, Focus] | undefined {
    const [from, to] = side === "before" ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    if (!step) return undefined;
    to.push(step);
    const documents = new Map(now);
    for (const [name, { [side]: document }] of step.documents) {
      if (document) documents.set(name, document);
      else documents.delete(name);
    }
    return [documents, step.focus[side]];
  }

  /** Drops the steps up to the last that touches reloaded documents: it would revert others' work. */
  forget(names: readonly string[]): void {
    for (const steps of [this.done, this.undone]) {
      const last = steps.findLastIndex(({ documents }) => names.some((n) => documents.has(n)));
      steps.splice(0, last + 1);
    }
  }
}
