import type { Texture } from "three";
import { faultOf, problemAt, problemsOf, quote, refuse } from "../../../runtime/internal.js";
import type { AssetInfo } from "../../../world/index.js";
import type { Report } from "../../../world/internal.js";
import { hostFaults } from "../faults.js";
import { FONT, MODEL, SOUND, TEXTURE, type ModelData } from "./formats.js";
import { Handle, type AssetFormat } from "./handle.js";

export interface AssetSource {
  /** The manifest's entry for an id or a name. */
  find(id: string): AssetInfo | undefined;
  /** The folder that locations start from, or a function that gives an asset's whole address. */
  base: string | URL | ((asset: AssetInfo) => string);
  onProblem: Report;
}

const FORMATS: readonly AssetFormat<unknown>[] = [MODEL, TEXTURE, FONT, SOUND];

/** Loads each asset once, when it is first requested. A failure is reported once. */
export class Assets {
  readonly find: AssetSource["find"];
  readonly report: Report;
  readonly #handles = new Map(
    FORMATS.map((format) => [format, new Map<string, Handle<unknown>>()]),
  );
  readonly #loading = new Set<Promise<unknown>>();
  readonly #listeners = new Set<() => void>();

  constructor(private readonly source: AssetSource) {
    this.find = source.find;
    this.report = source.onProblem;
  }

  model(id: string): Handle<ModelData> {
    return this.#get(MODEL, id);
  }

  texture(id: string): Handle<Texture> {
    return this.#get(TEXTURE, id);
  }

  font(id: string): Handle<FontFace | null> {
    return this.#get(FONT, id);
  }

  sound(id: string): Handle<AudioBuffer | null> {
    return this.#get(SOUND, id);
  }

  /** Starts loading the models, textures, fonts and sounds. Other types are left to the game. */
  preload(assets: readonly AssetInfo[]): void {
    for (const { id, type } of assets) {
      const format = FORMATS.find((each) => each.type === type);
      if (format) this.#get(format, id);
    }
  }

  /** Resolves once every requested asset has loaded or failed. */
  async settled(): Promise<void> {
    // oxlint-disable-next-line no-await-in-loop -- One arrival may ask for more.
    while (this.#loading.size > 0) await Promise.all(this.#loading);
  }

  /** Calls `listener` when an asset loads or is forgotten. The returned function unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Drops one asset, or all, after a file or the manifest changed. They load again when needed. */
  forget(id?: string): void {
    for (const handles of this.#handles.values()) {
      for (const [key, handle] of handles) {
        if (id !== undefined && key !== id) continue;
        handles.delete(key);
        handle.dispose();
      }
    }
    this.#notify();
  }

  dispose(): void {
    this.#listeners.clear();
    this.forget();
  }

  /** How problems name an asset. */
  describe(id: string): string {
    return `Asset ${quote(this.find(id)?.name || id)}`;
  }

  #get<Value>(format: AssetFormat<Value>, idOrName: string): Handle<Value> {
    const handles = this.#handles.get(format) as Map<string, Handle<Value>>;
    const known = handles.get(idOrName);
    if (known) return known;
    const asset = this.find(idOrName);
    const id = asset?.id ?? idOrName;
    if (handles.has(id)) return handles.get(id)!;
    const handle = new Handle(format, this.#load(format, asset), (error) =>
      this.report(problemAt(this.describe(id), faultOf(problemsOf(error)[0]!)), error),
    );
    handles.set(id, handle);
    const done: Promise<unknown> = handle.loaded.finally(() => {
      this.#loading.delete(done);
      this.#notify();
    });
    this.#loading.add(done);
    return handle;
  }

  async #load<Value>(format: AssetFormat<Value>, asset: AssetInfo | undefined): Promise<Value> {
    if (!asset) refuse("", hostFaults.unknownAsset(format.type));
    if (asset.type !== format.type) {
      refuse("", hostFaults.misusedAsset(format.type, asset.type));
    }
    const url = this.addressOf(asset);
    let bytes: ArrayBuffer | undefined;
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`The server answered ${response.status}`);
      // Development servers answer with their index page for any file that they lack.
      if (response.headers.get("content-type")?.startsWith("text/html")) {
        throw new Error("The server answered with a web page");
      }
      bytes = await response.arrayBuffer();
      return await format.decode(bytes, url);
    } catch (cause) {
      if (bytes) refuse("", hostFaults.undecodedAsset(asset.location, format.type, cause), cause);
      refuse("", hostFaults.unfetchedAsset(asset.location, cause), cause);
    }
  }

  addressOf(asset: AssetInfo): string {
    const { base } = this.source;
    if (typeof base === "function") return base(asset);
    const folder = new URL(base || ".", document.baseURI);
    if (!folder.pathname.endsWith("/")) folder.pathname += "/";
    // A location is a file's path, in which "#", "?" and "%" mean themselves.
    return new URL(asset.location.split("/").map(encodeURIComponent).join("/"), folder).href;
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
