import type { Row, Source } from "../../runtime/internal.js";
import type { Content } from "../content/content.js";
import { fixedIds } from "../content/freeze.js";
import { rowsOf } from "../content/library.js";
import type { Objects } from "../content/objects.js";

// Ids in a world. An object of the scene has its id there, and one of a spawn "/N" or "/N/its id in
// the prefab". One that the game made itself is numbered "//N" anew in each save.

export const MADE = "//";

/** The id of the spawn that an object belongs to. */
export function spawnOf(id: string): string | undefined {
  return /^\/\d+/.exec(id)?.[0];
}

/** What the scene gave a world, and a save game may therefore leave out. */
export class Supply {
  /** That of every object which the world has loaded or spawned. */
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
