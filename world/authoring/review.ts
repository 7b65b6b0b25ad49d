import {
  collectWidgets,
  coreFaults,
  defineFaults,
  hasFault,
  liveData,
  problemAt,
  quote,
  type Data,
  type Fault,
  type Path,
  type Widgets,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { ActionSlot } from "../classes/actions.js";
import { AssetManifest, GameSettings, Prefab, type AssetRecord } from "../classes/documents.js";
import { contentFaults } from "../content/faults.js";
import { reachable, rowsOf } from "../content/library.js";
import { widgets as builtIn } from "../generated/editor/index.js";
import { playFaults } from "../play/faults.js";
import { createInspection } from "./inspect.js";
import { isInstance, PREFAB, SCENE } from "../content/instance.js";
import type { Outcome, SharedObjects } from "../content/objects.js";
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
});

export interface Review {
  /** What keeps a game from being built, besides the problems and conflicts of the outcome. */
  problems: Problem[];
  warnings: Problem[];
}

/** The prefabs that only ever serve as the base of instances, which may set what they leave unset. */
function templatesOf({ expander: { library } }: SharedObjects): Set<string> {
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

/**
 * Looks through loaded content for unset parameters, stale references and missing assets.
 * `checkLocation` says what is wrong with an asset's file, if anything is.
 */
export function review(
  shared: SharedObjects,
  outcomes: ReadonlyMap<string, Outcome>,
  widgets: Widgets,
  checkLocation: (location: string) => string | undefined,
): Map<string, Review> {
  const { library } = shared.expander;
  const { registry } = library;
  const inspect = createInspection(
    registry,
    collectWidgets({ uses: [builtIn, widgets], types: [] }),
  );
  const namesOf = (type: abstract new () => object): string[] =>
    [...outcomes].flatMap(([name, { objects }]) => (objects?.root instanceof type ? [name] : []));
  const manifest = outcomes.get(namesOf(AssetManifest)[0] ?? "")?.objects?.root;
  const records = Object.entries((manifest as AssetManifest | undefined)?.assets ?? {});
  const assets = new Map<string, AssetRecord>([
    ...records.map(([, record]) => [record.name, record] as const),
    ...records,
  ]);
  const documents = new Map([
    ["scene", library.named(SCENE)],
    ["prefab", library.named(PREFAB)],
  ]);
  const templates = templatesOf(shared);

  const checkAsset = (id: string, type: string): Fault | undefined => {
    const names = documents.get(type);
    if (names) return names.includes(id) ? undefined : reviewFaults.missingDocument(type, id);
    const record = assets.get(id);
    if (!record) return reviewFaults.missingAsset(id);
    if (type === "*" || type === record.type) return undefined;
    return reviewFaults.wrongAssetType(id, record.type, type);
  };

  const reviewOne = (name: string, { objects, ...outcome }: Outcome): Review => {
    const problems: Problem[] = [];
    const warnings = outcome.warnings.filter(
      (each) => !hasFault(each, coreFaults.danglingReference),
    );
    if (!objects || outcome.problems.length > 0) return { problems, warnings };
    const { root, table, document } = objects;
    const disabled = table.reached.flatMap(({ id, target }) =>
      target instanceof ActionSlot && !target.enabled ? [id] : [],
    );
    const excused = withOwned(registry, disabled, (id) => rowsOf(document).get(id));
    const isTemplate = root instanceof Prefab && templates.has(name);
    const led = reachable(document);
    const built = reachable(document, (row) => localIdsIn(withoutEditorOnly(registry, row)));

    for (const { id, target, binding } of table.reached) {
      if (!binding || (led.has(id) && !built.has(id))) continue;
      const own = { $type: binding.id, $id: id };
      const fail = (path: Path, fault: Fault | undefined): void => {
        if (fault) problems.push(problemAt(path, fault));
      };
      inspect(liveData(registry, target), [own], {
        unset(path) {
          if (target !== root && (isTemplate || excused.has(id))) return;
          fail(path, playFaults.unsetParameter);
        },
        stale(path, reference) {
          const fault = reviewFaults.staleReference(idOf(reference), reference.$document);
          (excused.has(id) ? warnings : problems).push(problemAt(path, fault));
        },
        asset: (path, asset, type) => fail(path, checkAsset(asset, type)),
      });
      for (const [asset, record] of target === manifest ? records : []) {
        const why = checkLocation(record.location);
        if (why) fail([own, "assets", asset, "location"], reviewFaults.unusableLocation(why));
        if (assets.get(record.name) === record) continue;
        warnings.push(
          problemAt([own, "assets", asset, "name"], reviewFaults.sameAssetName(record.name)),
        );
      }
    }
    for (const type of [AssetManifest, GameSettings]) {
      const names = root instanceof type ? namesOf(type) : [];
      if (names.length > 1) problems.push(problemAt("root", contentFaults.severalDocuments(names)));
    }
    return { problems, warnings };
  };
  return new Map([...outcomes].map(([name, outcome]) => [name, reviewOne(name, outcome)]));
}
