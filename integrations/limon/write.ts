import { describeValue, expected, refuse } from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { decode, encode } from "./encoding.js";
import { limonFaults } from "./faults.js";
import type { LimonFile, LimonList, Source } from "./model.js";
import { readLists } from "./read-lists.js";
import { Splicer } from "./splicer.js";
import { editList } from "./write-list.js";
import { Xml } from "./xml.js";

function checkList(read: LimonList, given: LimonList | undefined): void {
  const path = { line: read.line };
  if (given?.site !== read.site || given.owner !== read.owner || given.line !== read.line) {
    refuse(path, limonFaults.movedList);
  }
  const { parameters } = given;
  if (!Array.isArray(parameters)) {
    refuse(path, expected("a list of parameters", describeValue(parameters)));
  }
  for (const parameter of parameters) {
    if (typeof parameter !== "object" || parameter === null) {
      refuse(path, expected("a parameter", describeValue(parameter)));
    }
  }
}

/**
 * Returns the file with its lists as they are now. Every other byte is unchanged. The result is
 * text if the file was read from text, and otherwise bytes in the same encoding.
 * @throws {ReflectError} naming each changed parameter that Limon could not load as it is.
 * @example
 * ```ts
 * const file = readLimon(fs.readFileSync("World.xml"));
 * file.lists[0].parameters[0].value = 150;
 * fs.writeFileSync("Edited.xml", writeLimon(file));
 * ```
 */
export function writeLimon<From extends Source>(
  file: LimonFile<From>,
): From extends string ? string : Uint8Array;
export function writeLimon(file: LimonFile): Source {
  const { text, encoding } = decode(file.source);
  const xml = new Xml(text);
  // A file that was read with `emptyLists` has more lists than its source has list elements.
  const written = readLists(xml, false);
  const found = file.lists.length > written.length ? readLists(xml, true) : written;
  found.forEach(({ list }, at) => checkList(list, file.lists[at]));
  if (file.lists.length > found.length) refuse("", limonFaults.addedList);

  const splicer = new Splicer(xml);
  const problems: Problem[] = [];
  const splices = found.flatMap((located, at) =>
    editList(splicer, located, file.lists[at]!.parameters, problems),
  );
  if (problems.length > 0) throw new ReflectError(problems);
  return encode(splicer.apply({ start: 0, end: text.length }, splices), encoding);
}
