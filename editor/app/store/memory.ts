/** What the browser remembers of one project's session: the layout, the selection, the camera. */
export class Memory {
  constructor(private readonly key: string) {}

  read<Value>(name: string): Value | undefined {
    try {
      return (JSON.parse(localStorage.getItem(this.#keyOf(name))!) as Value | null) ?? undefined;
    } catch {
      return undefined;
    }
  }

  write(name: string, value: unknown): void {
    try {
      localStorage.setItem(this.#keyOf(name), JSON.stringify(value));
    } catch {
      // None of it is work, so a full store costs only convenience.
    }
  }

  #keyOf(name: string): string {
    return `reflectory-editor-${this.key}-${name}`;
  }
}
