import { isStruct, openView } from "../bindings/binding.js";
import { contentsOf } from "../data/items.js";
import { Origins } from "../data/origin.js";
import { Builder } from "../load/builder.js";
import { partsFirst } from "../load/parts-first.js";
import { holdersOf } from "../load/survey.js";
import { ObjectTable } from "../save/object-table.js";

/** For `inline` fields, whose objects are parts of their owner, and move to its document. */
export function inlineSupport(): void {
  ObjectTable.prototype.findMoved = findMoved;
  Builder.prototype.partsFirst = partsFirst;
}

function findMoved(this: ObjectTable): boolean {
  if (this.referrers.length === 0) return false;
  const { registry } = this;
  const moved = (this.moved ??= new Set());
  const { size } = moved;
  const owners = this.referrers;
  const walk = (value: unknown, inline: boolean | undefined, isOwner?: boolean): void => {
    const self = value as object;
    const binding = registry.of(self);
    const origin = Origins.get(self);
    if (!binding) {
      for (const item of contentsOf(self)) walk(item, inline);
    } else if (isOwner || isStruct(binding)) {
      for (const { key, descriptor } of holdersOf(registry, binding))
        walk(openView(binding, self)[key], descriptor.inline);
    } else if (inline && origin && this.isForeign(self, origin) && !Object.isFrozen(self)) {
      moved.add(self);
      owners.push(self);
    }
  };
  for (const owner of owners) walk(owner, false, true);
  return moved.size > size;
}
