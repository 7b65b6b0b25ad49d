import { persistent, playerExtension, type Int } from "reflectory";
import type { Item } from "../definitions/game.js";

@playerExtension
export class Inventory {
  /** The keys are references, so a save has the counts and the content has the items. */
  @persistent readonly items = new Map<Item, Int>();

  count(item: Item): number {
    return this.items.get(item) ?? 0;
  }

  /** Adds or takes away as many as it can, and says whether that was any. */
  change(item: Item, by: number): boolean {
    const before = this.count(item);
    const after = Math.max(0, Math.min(before + by, item.maximum));
    if (after > 0) this.items.set(item, after);
    else this.items.delete(item);
    return after !== before;
  }
}
