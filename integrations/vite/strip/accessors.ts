import type * as ESTree from "oxc-parser";
import type { Module } from "./strip.js";

/**
 * Rewrites `accessor x = 1` as a getter, a setter and a private field. Vite leaves the keyword in
 * the standard dialect, and engines do not know it. The initializer stays where it is.
 */
export function lowerAccessors(
  { text, bare, edits }: Module,
  accessors: { member: ESTree.AccessorProperty; owner: ESTree.Class }[],
): void {
  let prefix = "_accessor";
  while (text.includes(prefix)) prefix = `_${prefix}`;

  for (const [index, { member, owner }] of accessors.entries()) {
    const { key, computed } = member;
    const name = `${prefix}${index}`;
    const keyword = bare.lastIndexOf("accessor", key.start - "accessor".length);
    edits.overwrite(keyword, keyword + "accessor".length, "get");

    let keyEnd = key.end;
    if (computed) {
      // The key is evaluated once, for both halves.
      edits.appendLeft(key.start, `${name} = `).append(`\nvar ${name};`);
      keyEnd = bare.indexOf("]", key.end) + 1;
    }
    const setter = computed ? `[${name}]` : text.slice(key.start, key.end);
    const place = member.static ? "static " : "";
    // Through a subclass, `this` would not have the base's private static field.
    const storage = `${(member.static && owner.id?.name) || "this"}.#${name}`;
    edits.appendLeft(
      keyEnd,
      `() { return ${storage}; } ${place}set ${setter}(${prefix}) { ${storage} = ${prefix}; } ${place}#${name}`,
    );
  }
}
