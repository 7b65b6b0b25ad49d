/** News that any number of listeners hear. */
export class Signal<News = void> {
  readonly #listeners = new Set<(news: News) => void>();

  /** Gives the function that stops listening. */
  listen(listener: (news: News) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  send(news: News): void {
    for (const listener of this.#listeners) listener(news);
  }
}

/** A function that runs `work` once, after the code that called it, however often that did. */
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
