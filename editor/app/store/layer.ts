import type { Side } from "../../../project/merge/index.js";
import type { DocumentData } from "../../../runtime/internal.js";
import type { FileState } from "./disk.js";

/** A document, or `undefined` where there is none. */
export type Maybe = DocumentData | undefined;

/**
 * A run of edits to one document. It stays as it was made until it is saved, so that neither a draft
 * of a migration nor a passing state of the file can spoil it.
 */
export interface Layer {
  /** The document's file when the edits were made. */
  base: FileState | undefined;
  before: Maybe;
  after: Maybe;
  /**
   * - `copy` makes a new document out of the one that the earlier layers give.
   * - `undo` undoes or redoes a step across a save, and `late undo` across someone else's change too.
   * - A side has no edit, and settles the conflicts so far.
   */
  kind: "edit" | "copy" | "undo" | "late undo" | Side;
}

export type Layers = readonly Layer[];

export function sameFile(one: FileState | undefined, other: FileState | undefined): boolean {
  return one?.file.version === other?.file.version;
}

/** `layers` with one more, which extends the last if nothing came between the two. */
export function extended(layers: Layers, layer: Layer): Layers {
  const last = layers.at(-1);
  const goesOn =
    last?.kind === layer.kind && last.after === layer.before && sameFile(last.base, layer.base);
  if (!goesOn) return [...layers, layer];
  const earlier = layers.slice(0, -1);
  return last.before === layer.after ? earlier : [...earlier, { ...last, after: layer.after }];
}

/** The document's own file, as it was at the last edit. */
export function lastFileOf(layers: Layers): FileState | undefined {
  const last = layers.at(-1);
  return last?.kind === "copy" ? undefined : last?.base;
}
