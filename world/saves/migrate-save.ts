import type { Problem } from "../../runtime/index.js";
import { migrate, type DocumentData, type Row } from "../../runtime/internal.js";
import { rowsOf, type Library } from "../content/library.js";
import { NewerFields } from "./newer-fields.js";
import { SceneValues } from "./scene-values.js";

interface MigratedSave {
  migrated: DocumentData;
  warnings: Problem[];
  /** By the id of a saved row, what it is to lie over in place of the scene's row. */
  sceneRows: Map<string, Row>;
}

/**
 * A save game at today's versions. `sceneRow` gives the row that a saved one lies over.
 * @throws {ReflectError}
 */
export function migrateSave(
  library: Library,
  save: DocumentData,
  sceneRow: (id: string) => Row | undefined,
): MigratedSave {
  const { registry } = library;
  const scene = new SceneValues(library, save, sceneRow);
  const run = (): MigratedSave | undefined => {
    const warnings: Problem[] = [];
    const warn = (warning: Problem): void => void warnings.push(warning);
    const newer = new NewerFields(registry, scene, warn);
    const migrated = migrate(registry, save, warn, (...step) => newer.migrate(...step));
    if (migrated === save) return { migrated, warnings, sceneRows: new Map() };
    const rows = rowsOf(migrated);
    if (scene.withholdRewritten(rows)) return undefined;
    newer.removeFrom(rows);
    return { migrated, warnings, sceneRows: newer.sceneRows() };
  };
  // Each further round withholds more of the scene's values from the steps.
  for (;;) {
    try {
      const result = run();
      if (result) return result;
    } catch (error) {
      // A step may fail on a value that its day did not have, such as the `null` of a type that has widened.
      if (!scene.withholdAll()) throw error;
    }
  }
}
