import type { Row, Source } from "../../runtime/internal.js";
import type { Content } from "../content/content.js";
import { fixedIds } from "../content/freeze.js";
import { rowsOf } from "../content/library.js";
import type { Objects } from "../content/objects.js";

// Object ids in a world. An object of the scene keeps its id. A spawn's root is "/N", and its other
// objects "/N/<id in the prefab>". An object that the game created is "//N", renumbered in each
// save.

export const CREATED_PREFIX = "//";

/** The id of the spawn that an object belongs to. */
export function spawnOf(id: string): string | undefined {
  return /^\/\d+/.exec(id)?.[0];
}

/** The data that a world was given by its scene, and that a save game may therefore leave out. */
export class Supply {
  /** The `source` in the origin of every object that the world has loaded or spawned. */
  readonly source: Source;
  #fixed: ReadonlySet<string> | undefined;

  constructor(
    private readonly content: Content,
    private readonly scene: string,
    { table }: Objects,
  ) {
    this.source = table.source;
  }

  /** The ids of the scene's definitions, and of what those own. */
  get fixed(): ReadonlySet<string> {
    return (this.#fixed ??= fixedIds(this.content.registry, [...this.rows.values()]));
  }

  get rows(): ReadonlyMap<string, Row> {
    return rowsOf(this.content.shared.expander.expand(this.scene).document);
  }
}
