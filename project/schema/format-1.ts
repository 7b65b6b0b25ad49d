// A lock of format 1 has no classes of packages, and was kept with no regard to kinds and value types' ids.
import type { Lock } from "../../generator/internal.js";
import type { CountedChange, Workspace } from "./workspace.js";

/** Whether the project, a package in use or a content file has this class or value type. */
function hasType({ sound: { model, packages }, content }: Workspace, id: string): boolean {
  const declared = [model, ...packages].flatMap((each) => [...each.classes, ...each.valueTypes]);
  return (
    declared.some((type) => type.id === id) ||
    content.files.some(({ document }) => Object.hasOwn(document.types, id))
  );
}

/** The changes since such a lock. A break that passed in its day, and shows no sign of a loss, only warns. */
export function underFormat1(
  workspace: Workspace,
  old: Lock,
  today: Lock,
  changes: CountedChange[],
): CountedChange[] {
  return changes.map((change) => {
    const { verdict, kind, type, field, onlyWith, reach, hits, remedy = [] } = change;
    if (verdict !== "breaking") return change;
    if (onlyWith && !hasType(workspace, onlyWith)) return { ...change, verdict: "warning" };
    const base = old.classes[type]?.bases?.find(
      (id) => !Object.hasOwn(old.classes, id) && (today.classes[id]?.version ?? 1) > 1,
    );
    if (!base || (field ?? reach?.field) === undefined) return change;
    // The content will show whether the base's steps take these values over.
    if (kind === "removed" && hits.length > 0) return { ...change, verdict: "migrated" };
    const first = `The lock is too old to know \`${base}\`. If a migration there explains this, go back to the version of its package that you had, run \`reflectory lock\`, and update again.`;
    return { ...change, remedy: [first, ...remedy] };
  });
}
