import { hasFault, problemAt, type DocumentData } from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import {
  contentFaults,
  Expander,
  isInstance,
  Library,
  nameOf,
  Names,
  playFaults,
  PREFAB,
  review,
  reviewFaults,
  reviewLoads,
  rootOf,
  SCENE,
  withWorld,
  type Migrated,
  type Objects,
} from "../../world/internal.js";
import type { GameCode } from "../game/index.js";
import { checkFile } from "./assets.js";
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
  /** What loads, and yet keeps a game from being built or is probably not meant. */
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
  const hasWorld = rootTypes.some((type) => WORLD_ROOTS.includes(type));
  const isWorld = building || hasWorld;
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
  const expander = new Expander(library);
  const reviews = isWorld
    ? review(
        expander,
        code.widgets,
        (record) => checkFile(folder, record),
        (type) => code.builtByGame?.has(type) ?? false,
      )
    : reviewLoads(expander);
  const names = new Names(expander, code.widgets);

  const result: Opened = { library, migrated: [], opened: [], findings: [], flaws };
  for (const [key, source] of byKey) {
    const { objects, failures, twice, warnings, conflicts, lacks, doubts } = reviews.get(key)!;
    // Designers know a world's objects by their names.
    const describe = hasWorld ? (problem: Problem) => names.describe(key, problem) : undefined;
    const error = { source, describe, severity: "error" } as const;
    const warning = { ...error, severity: "warning" } as const;
    result.findings.push(
      { ...error, problems: failures },
      { ...error, problems: twice, remedy: TWICE },
      { ...warning, problems: warnings },
    );
    flaws.push(
      { ...error, problems: conflicts, remedy: CONFLICT },
      { ...error, problems: lacks, remedy: remedyForLack },
      { ...warning, problems: doubts, remedy: DOUBT },
    );
    if (objects) result.opened.push({ ...source, key, objects });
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
const DOUBT = "A game is built all the same.";

function remedyForLack(problem: Problem): string {
  const { builtByGame, staleReference, unusableLocation } = reviewFaults;
  if (hasFault(problem, playFaults.unsetParameter, staleReference))
    return "Give it a value. If an action has it, you can also disable that action.";
  if (hasFault(problem, unusableLocation)) return "Restore the file, or correct its location.";
  if (hasFault(problem, builtByGame))
    return "Take it out of the content, or give its class a `static create` in place of `construct: false`.";
  if (hasFault(problem, playFaults.foreignRoot))
    return "Make the root an instance of the other prefab.";
  if (hasFault(problem, contentFaults.severalDocuments)) return "Keep one, and delete the others.";
  return "Choose one that exists, and is of the type that the field takes.";
}
