// Tells a designer what is at stake in a conflict: the places where the two sides differ, by their names.
import { attempt, isPlain, sameData, type Data, type Row } from "../../../runtime/internal.js";
import { Expander, idOf, isReference, Library, Names, rowsOf } from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import type { Maybe } from "./layer.js";

export interface Difference {
  /** Such as "Gate › Door › Height". */
  where: string;
  ours: string;
  theirs: string;
}

const MAX_LENGTH = 80;

/** One side of a conflict, with instances expanded. */
class Choice {
  readonly names: Names;
  readonly rows: Map<string, Row>;

  constructor(
    { code, documents }: Editor,
    private readonly name: string,
    document: NonNullable<Maybe>,
  ) {
    const expander = new Expander(
      new Library(code.registry, new Map(documents).set(name, document)),
    );
    this.names = new Names(expander, code.widgets);
    this.rows = rowsOf(attempt(() => expander.expand(name).document) ?? document);
  }

  where({ $id, $type }: Row, field?: string): string {
    const words = [
      ...this.names.object(this.name, $id),
      ...(field ? [this.names.field($type, field)] : []),
    ];
    return words.join(" › ") || this.name;
  }

  text(data: Data | undefined): string {
    const text = data === undefined ? "Not set" : this.#words(data) || "None";
    return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  }

  #words(data: Data): string {
    if (isReference(data)) {
      const document = data.$document ?? this.name;
      return (document === this.name && this.names.object(document, idOf(data)).at(-1)) || document;
    }
    if (Array.isArray(data)) return data.map((item) => this.#words(item)).join(", ");
    if (!isPlain(data)) return String(data ?? "None");
    const members = Object.entries(data).filter(([key]) => key !== "$type");
    return `(${members.map(([key, value]) => `${key}: ${this.#words(value)}`).join(", ")})`;
  }
}

/** Where a document differs between its two ways of being settled. All else is merged either way. */
export function differencesOf(editor: Editor, name: string): Difference[] {
  const documents = [editor.documents.get(name), editor.work.theirsOf(name)];
  if (documents.includes(undefined)) {
    const [ours, theirs] = documents.map((each) => (each ? "Kept" : "Deleted"));
    return [{ where: name, ours: ours!, theirs: theirs! }];
  }
  const [ours, theirs] = documents.map((each) => new Choice(editor, name, each!)) as [
    Choice,
    Choice,
  ];
  const isShared = (id: string): boolean => ours.rows.has(id) && theirs.rows.has(id);
  // An object that one side lacks is listed once, and not again in the list that holds it.
  const shared = (data: Data | undefined): Data | undefined =>
    Array.isArray(data)
      ? data.filter((item) => !isReference(item) || item.$document || isShared(idOf(item)))
      : data;
  return [...new Set([...ours.rows.keys(), ...theirs.rows.keys()])].flatMap((id) => {
    const [mine, other] = [ours.rows.get(id), theirs.rows.get(id)];
    if (!mine || !other) {
      const side = mine ? ours : theirs;
      const [owner] = side.names.chain(name, id);
      if (owner && owner.$id !== id && !isShared(owner.$id)) return [];
      return {
        where: side.where((mine ?? other)!),
        ours: mine ? "Kept" : "Deleted",
        theirs: other ? "Kept" : "Deleted",
      };
    }
    return Object.keys({ ...mine, ...other })
      .filter((field) => !sameData(shared(mine[field]), shared(other[field])))
      .map((field) => ({
        where: ours.where(mine, field),
        ours: ours.text(mine[field]),
        theirs: theirs.text(other[field]),
      }));
  });
}
