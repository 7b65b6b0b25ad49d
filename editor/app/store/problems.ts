// The review's problems, as lines of the Problems panel.
import { hasFault, rowOf, segmentsOf, type Key } from "../../../runtime/internal.js";
import type { Problem } from "../../../runtime/index.js";
import { ActionSlot } from "../../../world/index.js";
import {
  dropOverride,
  errorsOf,
  Names,
  review,
  reviewFaults,
  unsetParameters,
  unusedOverrideOf,
  type CheckFile,
  type Review,
} from "../../../world/internal.js";
import type { BuildError } from "../../server/internal.js";
import type { Editor } from "./editor.js";
import { firstSceneOf, useForGame } from "./settings.js";

/** A field or object that the inspector can show. */
export interface Site {
  document: string;
  id: string | undefined;
  keys: Key[];
}

export interface Finding {
  /** Build fails exactly while there is an error. */
  level: "error" | "warning";
  message: string;
  /** In a designer's words, such as "cellar › Lever › Open door › Door". */
  where: string;
  /** Absent where no document has the problem. */
  site: Site | undefined;
  /** For a problem in a file that the editor cannot show: its whole text and its place. */
  source?: Pick<BuildError, "text" | "place">;
  /** An edit that ends the problem. */
  remedy?: { label: string; run(): void } | undefined;
  /** The id of the enabled action slot that this problem keeps from being saved. */
  slot?: string | undefined;
}

function remedyFor(editor: Editor, document: string, problem: Problem): Finding["remedy"] {
  const edit = (label: string, work: () => void): Finding["remedy"] => ({
    label,
    run: () => editor.change(label, work),
  });
  if (hasFault(problem, reviewFaults.chosenScene)) {
    return edit("Make it the first", () => useForGame(editor, "firstScene", firstSceneOf(editor)!));
  }
  const [instance, key] = unusedOverrideOf(problem) ?? [];
  const drop = (): void =>
    editor.drafts.edit((open) => dropOverride(open, document, instance!.$id, key!));
  return instance && edit("Drop the override", drop);
}

function findingsOf(editor: Editor, names: Names, document: string, found: Review): Finding[] {
  const describe = (problem: Problem): Omit<Finding, "level"> => {
    const path = segmentsOf(problem);
    const id = rowOf(path)?.$id;
    const keys = id === undefined || unusedOverrideOf(problem) ? [] : (path.slice(1) as Key[]);
    return {
      message: names.message(document, problem),
      where: [document, ...names.place(document, problem)].join(" › "),
      site: { document, id, keys },
      remedy: remedyFor(editor, document, problem),
    };
  };
  const slotOf = ({ id = "", keys }: Site): string | undefined =>
    names
      .chain(document, id)
      .slice(-2)
      .findLast(({ $id }) => {
        const held = found.objects?.table.slots.get($id)?.target;
        if (!(held instanceof ActionSlot) || !held.enabled) return false;
        const unset = unsetParameters(editor.code.registry, held.action);
        return unset.some((each) => segmentsOf(each).at(-1) === keys[0]);
      })?.$id;
  return [
    ...errorsOf(found)
      .map(describe)
      .map((each): Finding => ({ ...each, level: "error", slot: slotOf(each.site!) })),
    ...[...found.doubts, ...found.warnings].map((each): Finding => ({
      ...describe(each),
      level: "warning",
    })),
  ];
}

/** The content folder's files that are no documents. `folder` is its absolute path. */
export function brokenFiles({ disk }: Editor, folder: string): Finding[] {
  return disk.broken.flatMap(({ path: name, problems }) =>
    problems.map(({ path, message }): Finding => {
      const [, line = 1, column = 1] = /^line (\d+)(?:, column (\d+))?$/.exec(path) ?? [];
      const place = { file: `${folder}/${name}`, name, line: Number(line), column: Number(column) };
      const where = path ? `${name} › ${path}` : name;
      const text = `${message}.\nCorrect the file, or restore it from version control.`;
      return { level: "error", message, where, site: undefined, source: { text, place } };
    }),
  );
}

/**
 * What `reflectory build` would report for the current documents. It loads them all, so its time grows
 * with the content.
 */
export function findProblems(editor: Editor, checkFile: CheckFile): Finding[] {
  const { drafts, code, schema } = editor;
  const isBuiltByGame = (type: string): boolean => {
    const binding = schema.gameRegistry.find(type);
    return binding?.create !== undefined && !binding.construct;
  };
  const names = new Names(drafts.expander, code.widgets);
  return [...review(drafts.expander, code.widgets, checkFile, isBuiltByGame)].flatMap(
    ([document, found]) => findingsOf(editor, names, document, found),
  );
}
