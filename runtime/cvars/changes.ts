import type { CvarValue } from "./declaration.js";
import { cvarFaults } from "./faults.js";
import type { Variable } from "./variable.js";

/** Listeners that keep changing each other's cvars would otherwise hang the game. */
const MOST_ROUNDS = 100;

const pending = new Map<Variable, CvarValue>();
let depth = 0;

export function noteChange(changed: Variable, previous: CvarValue): void {
  if (!pending.has(changed)) pending.set(changed, previous);
}

/**
 * Runs `writes`, and then the listeners of what they changed. So a listener sees a whole file's
 * values at once, and hears what another listener writes after the change that caused it.
 */
export function batch<Result>(writes: () => Result): Result {
  depth++;
  try {
    return writes();
  } finally {
    try {
      if (depth === 1) announceAll();
    } finally {
      depth--;
    }
  }
}

function announceAll(): void {
  for (let round = 0; round < MOST_ROUNDS && pending.size > 0; round++) {
    for (const [changed, previous] of Array.from(pending)) {
      pending.delete(changed);
      changed.announce(previous);
    }
  }
  for (const changed of Array.from(pending.keys())) {
    changed.warn(cvarFaults.endlessChanges);
  }
  pending.clear();
}

/** Adds a listener, and returns the function that removes it. */
export function subscribe<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
