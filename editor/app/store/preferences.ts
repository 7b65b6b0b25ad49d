/** One project's UI state in `localStorage`: the layout, the selection, the camera. */
export class Preferences {
  constructor(private readonly prefix: string) {}

  read<Value>(name: string): Value | undefined {
    try {
      return (JSON.parse(localStorage.getItem(this.prefix + name)!) as Value | null) ?? undefined;
    } catch {
      return undefined;
    }
  }

  write(name: string, value: unknown): void {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      // None of this is the user's work, so a full store costs only convenience.
    }
  }
}
