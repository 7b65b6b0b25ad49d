import type { Row } from "../data/document.js";

/** More rows would slow a large save down, and tell two saves apart no better. */
const HASHED_ROWS = 64;

/**
 * How many ids a save skips before those of its new objects, up to a million. It is a hash of their
 * rows, so that one graph always gives one text, and two branches that add to a document do not
 * both take its next id. `seed` stands for where the objects were put.
 */
export function idGap(rows: Row[], seed: number): number {
  const text = JSON.stringify(rows.slice(0, HASHED_ROWS));
  for (let at = 0; at < text.length; at++) seed = Math.imul(seed ^ text.charCodeAt(at), 0x9e3779b1);
  return seed >>> 12;
}
