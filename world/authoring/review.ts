import {
  collectWidgets,
  coreFaults,
  defineFaults,
  hasFault,
  liveData,
  migrationFaults,
  problemAt,
  quote,
  withSuggestion,
  type Data,
  type Fault,
  type Path,
  type Row,
  type Widgets,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { ActionSlot } from "../classes/actions.js";
import {
  AssetManifest,
  GameSettings,
  Prefab,
  Scene,
  type AssetRecord,
} from "../classes/documents.js";
import type { Expander } from "../content/expand.js";
import { contentFaults } from "../content/faults.js";
import { reachable, rowsOf, type Library } from "../content/library.js";
import { widgets as builtIn } from "../generated/editor/index.js";
import { reviewPipelines } from "../pipeline/review.js";
import { playFaults } from "../play/faults.js";
import type { FileFault } from "./file-formats.js";
import { createInspection } from "./inspect.js";
import { isInstance, PREFAB, SCENE } from "../content/instance.js";
import { SharedObjects, type Objects, type Outcome } from "../content/objects.js";
import { withoutEditorOnly } from "../content/profiles.js";
import { idOf, localIdsIn, referencesIn, withOwned } from "../content/references.js";

/** The faults of content that loads, and is incomplete. */
export const reviewFaults = /* @__PURE__ */ defineFaults({
  staleReference: (id: string, document: string | undefined) =>
    `The object ${quote(id)}${document === undefined ? "" : ` of ${quote(document)}`} was not found`,
  unusableLocation: (why: string) => why,
  missingDocument: (type: string, name: string) => `There is no ${type} ${quote(name)}`,
  missingAsset: (id: string) => `The manifest has no asset ${quote(id)}`,
  wrongAssetType: (id: string, found: string, wanted: string) =>
    `The asset ${quote(id)} is a ${found}, and this takes a ${wanted}`,
  sameAssetName: (name: string) =>
    `Another asset is called ${quote(name)} too, so this one is found by its id alone`,
  indirectLocation: (location: string) =>
    `${quote(location)} is no plain path below the content folder. A build has the file, but the editor and a game that opens the folder may not find it`,
  builtByGame: (type: string) =>
    `Only the game may build a ${quote(type)}, so a world cannot load this`,
  chosenScene: (name: string) => `The game has no first scene, so a build starts in ${quote(name)}`,
});

export type CheckFile = (record: AssetRecord) => FileFault | undefined;

/** What is amiss with one document. Each list but the last two keeps a game from being built. */
export interface Review {
  /** Absent unless the document loads. */
  objects: Objects | undefined;
  /** Why it does not load, or why a step's result may not be kept. */
  failures: Problem[];
  /** Fields with a value under each of two names. A game uses one, but only a person knows which is meant. */
  twice: Problem[];
  /** Overrides that cannot be migrated. */
  conflicts: Problem[];
  /** What loads, and yet is unset, stale or without its file. */
  lacks: Problem[];
  /** Data that the classes do not use, and that is kept. */
  warnings: Problem[];
  /** What is built as it is, and is probably not meant. */
  doubts: Problem[];
  /** The ids of the resources that its fields hold. */
  resources: Set<string>;
}

export function errorsOf({ failures, twice, conflicts, lacks }: Review): Problem[] {
  return [...failures, ...twice, ...conflicts, ...lacks];
}

/** The prefabs that only ever serve as the base of instances, which may set what they leave unset. */
function templatesOf(library: Library): Set<string> {
  const [based, spawned] = [new Set<string>(), new Set<string>()];
  for (const { objects } of library.documents.values()) {
    for (const row of objects) {
      for (const reference of referencesIn(row as Data)) {
        const use = isInstance(row) && reference === row.of ? based : spawned;
        if (reference.$document !== undefined) use.add(reference.$document);
      }
    }
  }
  return new Set([...based].filter((name) => !spawned.has(name)));
}

function reviewLoad({ objects, problems, conflicts, warnings }: Outcome): Review {
  const { twoNames } = coreFaults;
  // A game goes on with the default of a field that a step spoiled, but no command may make that last.
  const { badMigrationResult: spoiled } = migrationFaults;
  return {
    objects: problems.length === 0 ? objects : undefined,
    failures: [...problems, ...warnings.filter((each) => hasFault(each, spoiled))],
    twice: warnings.filter((each) => hasFault(each, twoNames)),
    conflicts,
    lacks: [],
    warnings: warnings.filter((each) => !hasFault(each, twoNames, spoiled)).map(withSuggestion),
    doubts: [],
    resources: new Set(),
  };
}

/** Loads each document as a game would, but for `afterLoad`, and says what is amiss with that alone. */
export function reviewLoads(expander: Expander): Map<string, Review> {
  const shared = new SharedObjects(expander);
  const names = [...expander.library.documents.keys()];
  return new Map(
    names.map((name) => [name, reviewLoad(shared.outcomes.get(name) ?? shared.scene(name))]),
  );
}

/** The scene that a build starts in, where there are several and no settings name one. */
export function chosenScene(
  scenes: readonly string[],
  settings?: GameSettings,
): string | undefined {
  return scenes.length > 1 && !settings?.firstScene ? scenes.toSorted()[0] : undefined;
}

/** Whether a location leads straight down from the content folder. */
export function isPlainLocation(location: string): boolean {
  return !/(^|\/)(\.|\/|$)/.test(location);
}

function rootRow({ root, table }: Objects): Pick<Row, "$id" | "$type"> {
  const { id, binding } = table.reached.find(({ target }) => target === root)!;
  return { $type: binding!.id, $id: id };
}

/** A damaged file that no document uses is only a doubt, since the game runs without it. */
function reviewManifest(
  { objects, lacks, doubts, warnings }: Review,
  used: ReadonlySet<string>,
  checkFile: CheckFile,
): void {
  const records = Object.entries((objects!.root as AssetManifest).assets);
  const byName = new Map([
    ...records.map(([id, { name }]) => [name, id] as const),
    ...records.map(([id]) => [id, id] as const),
  ]);
  const row = rootRow(objects!);
  for (const [id, record] of records) {
    const { name, location } = record;
    const at = (key: string, fault: Fault): Problem => problemAt([row, "assets", id, key], fault);
    const { level, why } = checkFile(record) ?? {};
    if (why) {
      const stops = level === "absent" || (level === "damaged" && used.has(id));
      const fault = reviewFaults.unusableLocation(`${quote(location)} ${why}`);
      (stops ? lacks : doubts).push(at("location", fault));
    } else if (!isPlainLocation(location)) {
      doubts.push(at("location", reviewFaults.indirectLocation(location)));
    }
    if (byName.get(name) !== id) warnings.push(at("name", reviewFaults.sameAssetName(name)));
  }
}

/**
 * Holds content to all that a game of worlds needs. This is the one list that `check`, `build` and the
 * editor show. `isBuiltByGame` tells the classes with `construct: false`, which a tool's registry hides.
 */
export function review(
  expander: Expander,
  widgets: Widgets,
  checkFile: CheckFile,
  isBuiltByGame: (type: string) => boolean = () => false,
): Map<string, Review> {
  const { library } = expander;
  const { registry } = library;
  const all = reviewLoads(expander);
  const reviews = new Map(
    [...all].filter(([name]) => library.documents.get(name)!.profile !== "save"),
  );
  const inspect = createInspection(
    registry,
    collectWidgets({ uses: [builtIn, widgets], types: [] }),
  );
  const namesOf = (type: abstract new () => object): string[] =>
    [...reviews].flatMap(([name, { objects }]) => (objects?.root instanceof type ? [name] : []));
  const [manifest, settings] = [AssetManifest, GameSettings].map((type) =>
    reviews.get(namesOf(type).sort()[0] ?? ""),
  );
  const records = Object.entries(
    (manifest?.objects!.root as AssetManifest | undefined)?.assets ?? {},
  );
  const assets = new Map([
    ...records.map(([id, { name, type }]) => [name, { id, type }] as const),
    ...records.map(([id, { type }]) => [id, { id, type }] as const),
  ]);
  // A manifest that does not load has its own problem, and every use of it would only bury that.
  const isManifestBroken = !manifest && library.named("reflectory:AssetManifest").length > 0;
  const documents = new Map([
    ["scene", library.named(SCENE)],
    ["prefab", library.named(PREFAB)],
  ]);
  const templates = templatesOf(library);
  const [scenes, game] = [
    documents.get("scene")!,
    settings?.objects!.root as GameSettings | undefined,
  ];
  // Where there are several and none is the first, a game may well name the one that it starts in.
  const start = game?.firstScene || (scenes.length === 1 ? scenes[0] : undefined);

  const checkAsset = (id: string, type: string, used: Set<string>): Fault | undefined => {
    const names = documents.get(type);
    if (names) return names.includes(id) ? undefined : reviewFaults.missingDocument(type, id);
    const asset = assets.get(id);
    if (!asset) return isManifestBroken ? undefined : reviewFaults.missingAsset(id);
    used.add(asset.id);
    if (type === "*" || type === asset.type) return undefined;
    return reviewFaults.wrongAssetType(id, asset.type, type);
  };

  const reviewOne = (
    name: string,
    { objects, lacks, warnings, doubts, resources }: Review,
  ): void => {
    if (!objects) return;
    const { root, table, document } = objects;
    const disabled = table.reached.flatMap(({ id, target }) =>
      target instanceof ActionSlot && !target.enabled ? [id] : [],
    );
    const excused = withOwned(registry, disabled, (id) => rowsOf(document).get(id));
    const isTemplate = root instanceof Prefab && templates.has(name);
    const loadsAtStart = (id: string): boolean =>
      root instanceof Scene ? name === start : !(root instanceof Prefab) || objects.fixed.has(id);
    const led = reachable(document);
    const built = reachable(document, (row) => localIdsIn(withoutEditorOnly(registry, row)));
    const fail = (path: Path, fault: Fault | undefined): void => {
      if (fault) lacks.push(problemAt(path, fault));
    };

    for (const { id, target, binding } of table.reached) {
      if (!binding || (led.has(id) && !built.has(id))) continue;
      inspect(liveData(registry, target), [{ $type: binding.id, $id: id }], {
        object(path, type) {
          // Without a scene no world is loaded, and the game loads its documents `into` its own objects.
          if (scenes.length === 0 || !built.has(id) || !isBuiltByGame(type)) return;
          const fault = reviewFaults.builtByGame(type);
          (loadsAtStart(id) ? lacks : doubts).push(problemAt(path, fault));
        },
        unset(path) {
          if (target !== root && (isTemplate || excused.has(id))) return;
          fail(path, playFaults.unsetParameter);
        },
        stale(path, reference) {
          const fault = reviewFaults.staleReference(idOf(reference), reference.$document);
          (excused.has(id) ? warnings : lacks).push(problemAt(path, fault));
        },
        asset: (path, asset, type) => fail(path, checkAsset(asset, type, resources)),
      });
    }
    if (
      root instanceof Prefab &&
      root.root &&
      !table.reached.some(({ target }) => target === root.root)
    ) {
      fail([rootRow(objects), "root"], playFaults.foreignRoot);
    }
    reviewPipelines(expander, name, document, { lacks, doubts });
    for (const type of [AssetManifest, GameSettings]) {
      const names = root instanceof type ? namesOf(type) : [];
      if (names.length > 1) fail(["root"], contentFaults.severalDocuments(names));
    }
  };
  for (const [name, each] of reviews) {
    // The inspection finds these again, and knows which of them matter.
    each.warnings = each.warnings.filter((one) => !hasFault(one, coreFaults.danglingReference));
    reviewOne(name, each);
  }
  if (manifest) {
    const used = [...reviews.values()].flatMap(({ resources }) => [...resources]);
    reviewManifest(manifest, new Set(used), checkFile);
  }
  const first = chosenScene(scenes, game);
  if (first !== undefined) {
    const path: Path = settings ? [rootRow(settings.objects!), "firstScene"] : [""];
    (settings ?? all.get(first)!).doubts.push(problemAt(path, reviewFaults.chosenScene(first)));
  }
  return all;
}
