import {
  coreFaults,
  migrationFaults,
  hasFault,
  problemAt,
  withSuggestion,
  type DocumentData,
} from "../../runtime/internal.js";
import { ReflectError } from "../../runtime/index.js";
import {
  contentFaults,
  Expander,
  isInstance,
  Library,
  nameOf,
  PREFAB,
  review,
  rootOf,
  SCENE,
  SharedObjects,
  withWorld,
  type Migrated,
  type Objects,
} from "../../world/internal.js";
import type { GameCode } from "../game/index.js";
import { checkLocation } from "./assets.js";
import type { ContentFile } from "./files.js";
import type { Finding } from "./problems.js";

export interface OpenFile extends ContentFile {
  /** Its document's name in the library. */
  key: string;
  objects: Objects;
}

export interface Opened {
  library: Library;
  /** The files whose migrations ran, as those left them. Also those that then fail to load. */
  migrated: ContentFile[];
  opened: OpenFile[];
  findings: Finding[];
  /** What loads, and yet keeps a game from being built. */
  flaws: Finding[];
}

const WORLD_ROOTS = [SCENE, PREFAB, "reflectory:AssetManifest", "reflectory:GameSettings"];

/** An override in conflict was not given to the steps, so its old fields are no fault of theirs. */
function withoutConflicts({ document, conflicts }: Migrated): DocumentData {
  const objects = document.objects.map((row) => {
    if (conflicts.size === 0 || !isInstance(row)) return row;
    const usable = Object.entries(row.overrides ?? {}).filter(([, each]) => !conflicts.has(each));
    return { ...row, overrides: Object.fromEntries(usable) };
  });
  return { ...document, objects };
}

/**
 * Loads each file as the game would, but for `afterLoad`: that may need a running game, and what it
 * changes must not find its way into the files. Content without a scene, a prefab or a manifest is only
 * loaded, unless it is to be built: such a game has its own idea of names and assets.
 */
export function openAll(
  code: GameCode,
  files: readonly ContentFile[],
  folder: string,
  building: boolean,
): Opened {
  const rootTypes = files.map(({ document }) => rootOf(document)?.$type ?? "");
  const isWorld = building || rootTypes.some((type) => WORLD_ROOTS.includes(type));
  const byKey = new Map<string, ContentFile>();
  const flaws: Finding[] = [];
  for (const file of files) {
    const name = nameOf(file.file, file.document);
    const other = byKey.get(name);
    byKey.set(other ? file.file : name, file);
    if (!other || !isWorld) continue;
    const problems = [problemAt("document", contentFaults.sameDocumentName(name, other.name))];
    flaws.push({ source: file, problems, severity: "error" });
  }
  const documents = new Map([...byKey].map(([key, { document }]) => [key, document]));
  const library = new Library(withWorld(code.registry), documents);
  const shared = new SharedObjects(new Expander(library));
  const outcomes = new Map(
    [...byKey.keys()].map((key) => [key, shared.outcomes.get(key) ?? shared.scene(key)]),
  );
  const authored = new Map([...outcomes].filter(([key]) => documents.get(key)!.profile !== "save"));
  const check = (location: string): string | undefined => checkLocation(folder, location);
  const reviews = isWorld ? review(shared, authored, code.widgets, check) : undefined;

  const result: Opened = { library, migrated: [], opened: [], findings: [], flaws };
  for (const [key, source] of byKey) {
    const { objects, problems, conflicts, ...outcome } = outcomes.get(key)!;
    const { warnings, problems: lacks } = reviews?.get(key) ?? { ...outcome, problems: [] };
    result.findings.push({ source, problems, severity: "error" });
    // A game goes on with one of the two values, but only a person knows which is meant.
    const twice = warnings.filter((warning) => hasFault(warning, coreFaults.twoNames));
    // A game goes on with the default of a field that a step spoiled, but no command may make that last.
    const spoiled = warnings.filter((warning) =>
      hasFault(warning, migrationFaults.badMigrationResult),
    );
    const harmless = warnings.filter(
      (warning) => !hasFault(warning, coreFaults.twoNames, migrationFaults.badMigrationResult),
    );
    result.findings.push({ source, problems: spoiled, severity: "error" });
    result.findings.push({ source, problems: twice, severity: "error", remedy: TWICE });
    result.findings.push({ source, problems: harmless.map(withSuggestion), severity: "warning" });
    flaws.push({ source, problems: conflicts, severity: "error", remedy: CONFLICT });
    flaws.push({ source, problems: lacks, severity: "error", remedy: LACK });
    if (objects && problems.length === 0) result.opened.push({ ...source, key, objects });
    try {
      result.migrated.push({ ...source, document: withoutConflicts(library.migrated(key)) });
    } catch (error) {
      // It is among the outcome's problems.
      if (!(error instanceof ReflectError)) throw error;
    }
  }
  code.requireSteps?.();
  return result;
}

const CONFLICT =
  "Write the override's fields as today's class has them and raise its version, or delete it.";
const TWICE = "Put the right value under the field's present name, and delete the former name.";
const LACK =
  "A game cannot be built with this. Give it a value or a file, or disable the action that has it.";
