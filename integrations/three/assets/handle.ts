/** What the loader knows about one type of asset. */
export interface AssetFormat<Value> {
  /** The type's name in the manifest. */
  type: string;
  decode(bytes: ArrayBuffer, url: string): Promise<Value>;
  placeholder(): Value;
  /** Frees the asset's GPU memory. three.js uploads it again if it is shown again. */
  evict?(value: Value): void;
  /** Frees everything else, permanently. */
  dispose?(value: Value): void;
}

/** One asset, shared by all that show it. */
export class Handle<Value> {
  /** The asset: `undefined` while it loads, and the placeholder if it failed. */
  value: Value | undefined;
  failed = false;
  /** Never rejects. */
  readonly loaded: Promise<Value>;
  #users = 0;
  #disposed = false;

  constructor(
    private readonly format: AssetFormat<Value>,
    loading: Promise<Value>,
    onFailure: (error: unknown) => void,
  ) {
    this.loaded = loading.then(
      (value) => this.#settle(value),
      (error: unknown) => {
        this.failed = true;
        const placeholder = this.#settle(format.placeholder());
        if (!this.#disposed) onFailure(error);
        return placeholder;
      },
    );
  }

  /** Keeps the asset on the GPU until the matching `release`. */
  retain(): this {
    this.#users++;
    return this;
  }

  release(): void {
    if (--this.#users === 0 && this.value) this.format.evict?.(this.value);
  }

  dispose(): void {
    this.#disposed = true;
    if (this.value === undefined) return;
    this.format.evict?.(this.value);
    this.format.dispose?.(this.value);
  }

  #settle(value: Value): Value {
    this.value = value;
    if (this.#disposed) this.dispose();
    return value;
  }
}
