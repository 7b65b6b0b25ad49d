import path from "node:path";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { PackageModel } from "../../model/model.js";
import { isWithin, realPath } from "../../paths.js";
import type { Project } from "../../project.js";
import { memo, sortedBy } from "../collections.js";
import type { Files } from "../program/files.js";
import { Manifests, packageNameOf, type Manifest } from "./manifest.js";
import { readModel, unreadable, type ShippedModel } from "./model-file.js";

export interface ShippedPackage {
  manifest: Manifest;
  model: ShippedModel;
}

/** The models that packages ship, and which of them the project uses. */
export class Packages {
  readonly manifests: Manifests;
  /** The diagnostics of the models that were requested. */
  readonly diagnostics: Set<Diagnostic> = new Set();
  /** The models that the project imports, directly or not. Complete before any class is read. */
  readonly imported: Set<ShippedPackage> = new Set();
  private readonly broken: Set<Manifest> = new Set();
  private readonly used = new Set<ShippedPackage>();
  private readonly loaded = new Map<string, ShippedPackage | Diagnostic | undefined>();

  constructor(
    private readonly project: Project,
    private readonly files: Files,
  ) {
    this.manifests = new Manifests(files);
  }

  /** Records an import of an entry point, such as `.`, and returns whether a model describes it. */
  import(manifest: Manifest, entry: string): boolean {
    const entries = this.entriesOf(manifest);
    const [general, special] = [entries.get("."), entries.get(entry)];
    for (const file of [general, special]) {
      const shipped = file && this.require(manifest, file);
      if (!shipped) continue;
      this.used.add(shipped);
      this.addImported(shipped);
    }
    const nearest = special ?? general;
    return nearest !== undefined && this.load(manifest, nearest) !== undefined;
  }

  /** All the models of a package. Only that of its main entry point has to be readable. */
  modelsOf(manifest: Manifest): ShippedPackage[] {
    return [...this.entriesOf(manifest)].flatMap(([entry, file]) => {
      const loaded = entry === "." ? this.require(manifest, file) : this.load(manifest, file);
      return loaded && "model" in loaded ? [loaded] : [];
    });
  }

  /** Whether a package's model was refused. Its classes are then unknown, and not reported again. */
  isBroken(manifest: Manifest | undefined): boolean {
    return manifest !== undefined && this.broken.has(manifest);
  }

  /** The models that the project imports itself, and those of `found` that it must compose. */
  uses(found: Iterable<ShippedPackage>): PackageModel[] {
    // A model that generated code could not import is composed by the package that depends on it.
    const isComposed = (shipped: ShippedPackage): boolean =>
      !this.used.has(shipped) &&
      this.imported.has(shipped) &&
      !this.manifests.named(shipped.manifest.name, this.project.root);
    const byBindings = new Map<string, PackageModel>();
    for (const { model } of [...this.used, ...[...found].filter((each) => !isComposed(each))]) {
      const { prefix, bindings, widgets } = model.package;
      byBindings.set(bindings, { prefix, bindings, widgets });
    }
    return sortedBy(byBindings.values(), (used) => used.bindings);
  }

  /** Every model that has been read. */
  all(): ShippedPackage[] {
    return [...this.loaded.values()].flatMap((file) => (file && "model" in file ? [file] : []));
  }

  private addImported(shipped: ShippedPackage): void {
    if (this.imported.has(shipped)) return;
    this.imported.add(shipped);
    this.importUses(shipped.model.uses, shipped.manifest.folder);
  }

  /** Records the models that the registry of a project in `folder` composes. */
  importUses(uses: PackageModel[], folder: string): void {
    for (const { bindings } of uses) {
      const manifest = this.manifests.named(packageNameOf(bindings), folder);
      for (const other of manifest ? this.modelsOf(manifest) : []) {
        if (other.model.package.bindings === bindings) this.addImported(other);
      }
    }
  }

  private entriesOf(manifest: Manifest): Map<string, string> {
    const { models = {}, folder } = manifest;
    const entries = Object.entries(typeof models === "string" ? { ".": models } : (models ?? {}));
    const isMap = typeof models === "string" || (typeof models === "object" && models !== null);
    if (isMap && entries.every(([entry, file]) => entry[0] === "." && typeof file === "string")) {
      return new Map(entries.map(([entry, file]) => [entry, path.resolve(folder, file as string)]));
    }
    const reason =
      'the "reflectory" key of its package.json is not a path, or paths by entry point';
    this.refuse(manifest, unreadable(manifest, reason));
    return new Map();
  }

  private require(manifest: Manifest, file: string): ShippedPackage | undefined {
    const loaded = this.load(manifest, file);
    if (!loaded || "model" in loaded) return loaded;
    this.refuse(manifest, loaded);
    return undefined;
  }

  /** Reads a model once. `undefined` for the project's own model, which is this run's output. */
  private load(manifest: Manifest, file: string): ShippedPackage | Diagnostic | undefined {
    return memo(this.loaded, file, () => {
      const { out, root, package: own } = this.project;
      if (isWithin(realPath(out), realPath(file))) return undefined;
      const model = readModel(this.files, manifest, file);
      // A package may name a copy of its model, in a folder that its build has yet to fill.
      const isOnlyOwn = typeof manifest.models === "string" && isWithin(manifest.folder, root);
      if ("code" in model) return own && isOnlyOwn ? undefined : model;
      return model.package.bindings === own?.bindings ? undefined : { manifest, model };
    });
  }

  private refuse(manifest: Manifest, diagnostic: Diagnostic): void {
    this.broken.add(manifest);
    this.diagnostics.add(diagnostic);
  }
}
