import { ReflectError, type Problem, type Registry } from "../../runtime/index.js";
import {
  Builder,
  loadBinary,
  Origins,
  parseBinary,
  refuse,
  runAfterLoad,
  warnInConsole,
  type Class,
  type ContextOption,
  type DocumentData,
} from "../../runtime/internal.js";
import {
  AssetManifest,
  Bundle,
  GameSettings,
  Prefab,
  type AssetRecord,
} from "../classes/documents.js";
import { isOfClass } from "../classes/entity.js";
import { PrefabTemplate } from "../play/prefab-template.js";
import { Expander } from "./expand.js";
import { contentFaults } from "./faults.js";
import { readFiles, within, withWorld, type ContentFiles } from "./files.js";
import { freeze } from "./freeze.js";
import { SCENE } from "./instance.js";
import { Library } from "./library.js";
import { SharedObjects, type Objects, type Outcome } from "./objects.js";

/** The options of `openContent` and `openBuild`. */
export interface ContentOptions extends ContextOption {
  /** Called for each problem that does not stop a load. The default prints it to the console. */
  onWarning?: ((warning: Problem) => void) | undefined;
}

/** An asset of the manifest, with its id. */
export interface AssetInfo extends Readonly<AssetRecord> {
  readonly id: string;
}

/** Runs each `afterLoad`, and then freezes the definitions. */
export function finishLoading(registry: Registry, all: readonly Objects[], builder: Builder): void {
  builder.guard(() =>
    runAfterLoad(
      all.flatMap(({ due }) => due),
      builder,
    ),
  );
  for (const { table, fixed } of all) {
    for (const id of fixed) freeze(registry, table.slots.get(id)!.target);
  }
}

/**
 * The objects of each outcome. Its warnings go to `report`.
 * @throws {ReflectError} with the problems of all, before anything is reported.
 */
export function objectsOf(
  outcomes: ReadonlyMap<string, Outcome>,
  report: (warning: Problem) => void,
  { built }: Builder,
): Objects[] {
  const problems = [...outcomes].flatMap(([name, outcome]) => within(name, outcome.problems));
  if (problems.length > 0) throw Object.assign(new ReflectError(problems), { built });
  for (const [name, { warnings, conflicts }] of outcomes) {
    for (const warning of within(name, [...conflicts, ...warnings])) report(warning);
  }
  return [...outcomes.values()].map(({ objects }) => objects!);
}

/**
 * The opened documents of a game: its scenes, prefabs, definitions, materials and assets.
 * @example
 * ```ts
 * content.get("bat", Prefab).root.name; // gives "Bat"
 * ```
 */
export class Content {
  /** The registry that the content was opened with, plus the built-in classes if it lacked them. */
  readonly registry: Registry;
  /** The names of the scenes. */
  readonly scenes: readonly string[];
  readonly assets: readonly AssetInfo[];
  /** @internal */
  readonly shared: SharedObjects;
  /** @internal */
  readonly settings: GameSettings | undefined;
  /** @internal */
  readonly context: unknown;
  readonly #assets = new Map<string, AssetInfo>();
  readonly #templates = new Map<Prefab | string, PrefabTemplate>();

  /** @internal */
  constructor(library: Library, { onWarning = warnInConsole, context }: ContentOptions) {
    const builder = new Builder(library.registry, context);
    this.context = context;
    this.registry = library.registry;
    this.scenes = library.named(SCENE);
    this.shared = SharedObjects.open(new Expander(library), builder);
    objectsOf(this.shared.outcomes, onWarning, builder);
    const all = [...this.shared.outcomes].map(([name, { objects }]) => {
      if (!(objects!.root instanceof Prefab)) return objects!;
      const template = new PrefabTemplate(this.registry, name, objects!);
      this.#templates.set(name, template).set(objects!.root, template);
      // What is copied has its `afterLoad` run on each copy instead.
      return { ...objects!, due: objects!.due.filter(([self]) => template.shares(self)) };
    });
    finishLoading(this.registry, all, builder);

    this.settings = this.#only(GameSettings);
    const records = Object.entries(this.#only(AssetManifest)?.assets ?? {});
    this.assets = records.map(([id, record]) => ({ id, ...record }));
    for (const asset of this.assets) this.#assets.set(asset.name, asset);
    for (const asset of this.assets) this.#assets.set(asset.id, asset);
  }

  /**
   * Returns the root of a document that is not a scene: a prefab, a definition, a material, or a
   * list of them.
   * @throws {ReflectError} if there is no such document, or its root is not of the class `as`.
   */
  get<Root = unknown>(document: string, as?: Class<Root>): Root {
    const root = this.shared.outcomes.get(document)?.objects?.root;
    if (!root) refuse(document, contentFaults.noSharedDocument);
    if (as && !isOfClass(root, as)) refuse(document, contentFaults.wrongRoot(as.name));
    return root as Root;
  }

  /**
   * Returns every object of a class that is outside scenes and prefabs, in the order of the
   * documents' names and then in saved order.
   */
  all<Item>(type: Class<Item>): Item[] {
    return [...this.shared.outcomes.values()].flatMap(({ objects }) => {
      const { root, table } = objects!;
      const all = root instanceof Prefab ? [root] : table.reached.map(({ target }) => target);
      return all.filter((object) => isOfClass(object, type));
    });
  }

  /** Returns the asset with this id, or else the one with this name. */
  asset(idOrName: string): AssetInfo | undefined {
    return this.#assets.get(idOrName);
  }

  /** @internal */
  findTemplate(prefab: Prefab | string): PrefabTemplate | undefined {
    return this.#templates.get(prefab);
  }

  #only<Root>(type: Class<Root>): Root | undefined {
    const found = [...this.shared.outcomes].filter(([, { objects }]) =>
      isOfClass(objects!.root, type),
    );
    if (found.length > 1) refuse("", contentFaults.severalDocuments(found.map(([name]) => name)));
    return found[0]?.[1].objects!.root as Root | undefined;
  }
}

/**
 * Opens a content folder, given as the text or bytes of each file by its path.
 * @throws {ReflectError} with the problems of every file. A scene's problems are found when the
 * scene is loaded.
 * @example
 * ```ts
 * const content = openContent(registry, files);
 * content.scenes; // gives ["cave"]
 * ```
 */
export function openContent(
  registry: Registry,
  files: ContentFiles,
  options: ContentOptions = {},
): Content {
  const documents = new Map([...readFiles(files)].map(([name, [, data]]) => [name, data]));
  return new Content(new Library(withWorld(registry), documents), options);
}

/**
 * Opens what `reflectory build` wrote: the bytes of `classes.bin` and of `game.bin`.
 * @throws {ReflectError} if a file is damaged, is newer than the game's classes, or is from another
 * build than the other file.
 * @example
 * ```ts
 * const read = async (name: string) => (await fetch(`build/${name}`)).arrayBuffer();
 *
 * async function start() {
 *   const products = { classes: await read("classes.bin"), game: await read("game.bin") };
 *   return createGame(openBuild(registry, products));
 * }
 * ```
 */
export function openBuild(
  registry: Registry,
  products: { classes: Uint8Array | ArrayBuffer; game: Uint8Array | ArrayBuffer },
  options: ContentOptions = {},
): Content {
  const whole = withWorld(registry);
  const documents = new Map<string, DocumentData>();
  const builds = new Set<string | undefined>();
  for (const product of ["classes", "game"] as const) {
    try {
      const bundle = loadBinary(whole, products[product], { as: Bundle }) as Bundle;
      builds.add(Origins.get(bundle)!.source?.name);
      for (const bytes of bundle.documents) {
        const document = parseBinary(bytes);
        documents.set(document.document!, document);
      }
    } catch (error) {
      if (!(error instanceof ReflectError)) throw error;
      throw new ReflectError(within(`${product}.bin`, error.problems));
    }
  }
  if (builds.size > 1) refuse("", contentFaults.mixedBuild);
  return new Content(new Library(whole, documents), options);
}
