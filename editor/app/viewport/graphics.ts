import { Assets, hostFaults, Materials } from "../../../integrations/three/internal.js";
import type { Registry } from "../../../runtime/index.js";
import { hasFault, memo, sameData } from "../../../runtime/internal.js";
import type { AssetInfo } from "../../../world/index.js";
import type { Editor } from "../store/editor.js";
import { resourcesOf } from "../store/resources.js";
import { urlOf } from "../store/server.js";
import type { ProblemWatcher } from "../store/watcher.js";

/** The loaded resources and materials, which the viewport and the previews share. */
export class Graphics {
  readonly assets: Assets;
  /** Increases whenever any resource has to be reloaded. */
  revision = 0;
  readonly #materials = new WeakMap<Registry, Materials>();
  #known = new Map<string, AssetInfo>();
  readonly #revisions = new Map<string, number>();

  constructor(
    private readonly editor: Editor,
    private readonly problems: ProblemWatcher,
  ) {
    this.assets = new Assets({
      find: (id) => this.#known.get(id) ?? [...this.#known.values()].find((a) => a.name === id),
      base: ({ location }) => urlOf(location),
      onProblem(problem) {
        // The review reports those that are missing, and knows when they no longer are.
        const { undecodedAsset, unusablePicture, brokenShader } = hostFaults;
        if (hasFault(problem, undecodedAsset, unusablePicture, brokenShader))
          problems.report(problem.path, problem.message);
      },
    });
    this.assets.subscribe(() => editor.changed.send());
    this.#followManifest();
    editor.edited.listen(() => this.#followManifest());
  }

  /** Recreated when the code has changed. */
  get materials(): Materials {
    const { registry } = this.editor.code;
    return memo(this.#materials, registry, () => new Materials(registry, this.assets));
  }

  /** Increases whenever a resource has to be reloaded. */
  revisionOf(id: string): number {
    return this.#revisions.get(id) ?? 0;
  }

  filesChanged(locations: readonly string[]): void {
    for (const { id, location } of this.#known.values()) {
      if (locations.includes(location)) this.#forget(id);
    }
  }

  #forget(id: string, path = this.assets.describe(id)): void {
    this.problems.reported.delete(path);
    this.#revisions.set(id, ++this.revision);
    this.assets.forget(id);
  }

  #followManifest(): void {
    const before = this.#known;
    const paths = new Map([...before.keys()].map((id) => [id, this.assets.describe(id)]));
    this.#known = new Map(resourcesOf(this.editor).map((asset) => [asset.id, asset]));
    for (const id of new Set([...before.keys(), ...this.#known.keys()])) {
      const [old, now] = [before.get(id), this.#known.get(id)];
      if (!sameData({ ...old }, { ...now })) this.#forget(id, paths.get(id));
    }
  }
}
