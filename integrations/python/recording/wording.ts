// Points a change of schema at the script that made it, in Python's words.
import type { Site } from "../../../generator/index.js";
import { siteAt, type Dialect } from "../../../generator/internal.js";
import type { Script } from "./find.js";

/** A field's declaration, or else its class's. A search of the text is good enough for pointing. */
export function siteInScripts(
  scripts: readonly Script[],
  name: string,
  field: string | undefined,
): Site | undefined {
  const bare = name.replace(/\$$/, "");
  for (const { file, text } of scripts) {
    const classes = [...text.matchAll(/(?<=^class\s+)[^\s(:]+/gm)];
    const place = classes.findIndex(([found]) => found === bare);
    if (place < 0) continue;
    const start = classes[place]!.index;
    const fields = text
      .slice(start, classes[place + 1]?.index)
      .matchAll(/(?<=^\s+)[^\s:]+(?=\s*:)/gm);
    const own = [...fields].find(([found]) => found === field);
    return siteAt(file, text, start + (own?.index ?? 0), own ? own[0].length : bare.length);
  }
  return undefined;
}

export const PYTHON: Dialect = {
  equals: "=",
  fieldOptions: "`param(...)`",
  classOptions: "bases, as in `class Name(Actor, ...)`",
  migration: () =>
    "give the field a new name and list the old one in the class's `retired`, which drops its values. A Python class has no migrations.",
};
