/** An event that any number of listeners can subscribe to. */
export class Signal<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Returns the function that unsubscribes. */
  listen(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  send(value: Value): void {
    for (const listener of this.#listeners) listener(value);
  }
}

/** Returns a function whose calls are coalesced into one run of `work`, in a microtask. */
export function batched(work: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      work();
    });
  };
}
