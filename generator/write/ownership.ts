import jsonc from "jsonc-parser";
import { hasNotice, HEADER, isCustomPath } from "../emit/names.js";
import { splitLines } from "../text.js";

const CONFLICT = /^<{7}.*\n([^]*?)(?:^\|{7}.*\n[^]*?)?^={7}\n([^]*?)^>{7}.*$/gm;
const LEADING_COMMENTS = /^(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/;

/**
 * Whether a file with an output's name bears our mark. Comments may come before the header, since
 * Prettier's pragma and licence tools put them there. After a failed merge, both sides must bear it.
 */
export function isOurs(file: string, text: string): boolean {
  const hasMark = isCustomPath(file)
    ? hasNotice
    : file.endsWith(".json")
      ? isShippedModel
      : hasHeader;
  const merged = splitLines(text).join("\n");
  const sides = ["$1", "$2"].map((side) => merged.replace(CONFLICT, side));
  return sides.some(hasMark) && sides.every((side) => hasMark(side) || holdsNothing(side));
}

/** Whether replacing the text loses nothing: it is blank, zeroed by a crash, or cut off at once. */
export function holdsNothing(text: string): boolean {
  return HEADER.startsWith(text.replaceAll("\0", "").trim());
}

function hasHeader(text: string): boolean {
  const [comments = ""] = LEADING_COMMENTS.exec(text) ?? [];
  return comments.split("\n").some((line) => line.trim() === HEADER);
}

/** A model that names no package is one that somebody saved from `reflectory model`. */
function isShippedModel(text: string): boolean {
  const model: unknown = jsonc.parse(text);
  return model instanceof Object && "reflectoryModel" in model && "package" in model;
}
