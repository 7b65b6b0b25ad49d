// The form in which the journal keeps a document's unsaved edits. What any release has stored must open whole.
import type { DocumentData } from "../../../runtime/internal.js";
import { rowsOf } from "../../../world/internal.js";
import type { StoredFile } from "../../server/internal.js";
import { parseFile, type FileState } from "./disk.js";
import type { Layer, Layers, Maybe } from "./layer.js";

/** A document, as its difference from another. */
interface Difference {
  /** Holds only the new and changed rows. Absent if there is no document. */
  document: DocumentData | undefined;
  removed: string[];
}

/** The `after` of the last layer, from its `before`. This is all that a further edit has to store. */
export interface StoredEdits extends Difference {
  name: string;
}

interface StoredLayer extends Pick<Layer, "kind"> {
  /** An index of `files`, or -1. */
  base: number;
  /** From the base. */
  before: Difference;
  /** From `before`. The last layer has none. */
  after?: Difference;
}

/** What `StoredEdits` lie over. Earlier releases had one layer, and stored only its file, if it had one. */
export type StoredBase = { files: StoredFile[]; layers: StoredLayer[] } | StoredFile | undefined;

function difference(now: Maybe, base: Maybe): Difference {
  if (!now || !base) return { document: now, removed: [] };
  const [rows, old] = [rowsOf(now), rowsOf(base)];
  const objects = now.objects.filter((row) => old.get(row.$id) !== row);
  const removed = base.objects.filter(({ $id }) => !rows.has($id)).map(({ $id }) => $id);
  return { document: { ...now, objects }, removed };
}

function withDifference(base: Maybe, { document, removed }: Difference): Maybe {
  const rows = new Map(base && rowsOf(base));
  for (const id of removed) rows.delete(id);
  for (const row of document?.objects ?? []) rows.set(row.$id, row);
  return document && { ...document, objects: [...rows.values()] };
}

export function storeEdits(name: string, layers: Layers): StoredEdits {
  const { before, after } = layers.at(-1)!;
  return { name, ...difference(after, before) };
}

export function storeBase(layers: Layers): StoredBase {
  const bases = [...new Set(layers.flatMap(({ base }) => base ?? []))];
  return {
    files: bases.map(({ file }) => file),
    layers: layers.map(({ kind, base, before, after }, at) => ({
      kind,
      base: base ? bases.indexOf(base) : -1,
      before: difference(before, base?.written),
      ...(at < layers.length - 1 && { after: difference(after, before) }),
    })),
  };
}

export function loadLayers(stored: StoredBase, edits: StoredEdits): Layers {
  if (!stored || !("layers" in stored)) {
    const base = stored && parseFile(stored);
    const before = base?.written;
    return [{ kind: "edit", base, before, after: withDifference(before, edits) }];
  }
  const bases: (FileState | undefined)[] = stored.files.map((file) => parseFile(file));
  return stored.layers.map(({ kind, ...layer }) => {
    const base = bases[layer.base];
    const before = withDifference(base?.written, layer.before);
    return { kind, base, before, after: withDifference(before, layer.after ?? edits) };
  });
}
