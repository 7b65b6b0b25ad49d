// The bar that names an instance's prefab or a variant's base, and lists its overrides.
import { html, nothing } from "lit";
import { attempt, unescapeKey } from "../../../runtime/internal.js";
import {
  dropOverride,
  headOf,
  isPlacement,
  ROOT_KEY,
  rowsOf,
  type InstanceRow,
  type Names,
} from "../../../world/internal.js";
import { CONNECTION, NODE_POSITION } from "../../../world/pipeline/internal.js";
import { icon } from "../shell/icons.js";
import { openDocument } from "../store/documents.js";
import type { Editor } from "../store/editor.js";
import { baseOf } from "../store/entities.js";
import { documentOf, idOfObject } from "../store/live-objects.js";
import { namesIn } from "./labels.js";

/** Whether the list of overrides is unfolded. */
let isListed = false;

interface Entry {
  /** Naming takes a pass over the document, so it waits until the list is shown. */
  label(names: Names): string;
  /** Whether "Apply all" and "Revert all" leave it. */
  stays?: boolean;
  revert(): void;
}

function entriesOf(editor: Editor, document: string, instance: InstanceRow): Entry[] {
  const { drafts, liveObjects } = editor;
  const { $id, overrides = {} } = instance;
  const rows = liveObjects.documents.get(document)!.rows;
  const { conflicts } = editor.library.migrated(document);
  return Object.entries(overrides).flatMap(([key, override]): Entry[] => {
    const { type, fields = {}, added = {}, removed } = override;
    const id = key === ROOT_KEY ? $id : `${$id}/${unescapeKey(key)}`;
    const drop = (): void => drafts.edit((edit) => dropOverride(edit, document, $id, key));
    if (removed || !rows.has(id) || conflicts.has(override)) {
      const label = (names: Names): string => {
        const base = instance.of.$document ?? document;
        const isWiring = removed && (type === CONNECTION || type === NODE_POSITION);
        const name = isWiring ? names.object(base, unescapeKey(key)).at(-1) : undefined;
        return `${name ?? names.label(type)} (${removed ? "removed" : "not used"})`;
      };
      return [{ label, revert: drop }];
    }
    // A connection's stage and output make sense only together.
    if (type === CONNECTION) {
      return [{ label: (names) => names.object(document, id).join(" › "), revert: drop }];
    }
    const entry = (field: string, note = ""): Entry => ({
      label(names) {
        const part = key === ROOT_KEY ? [] : names.object(document, id);
        return [...part, names.field(type, field)].join(" › ") + note;
      },
      stays: isPlacement(key, type, field),
      revert: () => drafts.revert(document, id, field),
    });
    const additions = Object.entries(added).filter(([, items]) => items.length > 0);
    return [
      ...Object.keys(fields).map((field) => entry(field)),
      ...additions.map(([field, items]) => entry(field, ` (${items.length} added)`)),
    ];
  });
}

function listOf(editor: Editor, entries: readonly Entry[]): unknown {
  const names = namesIn(editor);
  const item = ({ label, revert }: Entry): unknown => {
    const text = label(names);
    const click = (): unknown => editor.change(`Revert ${text}`, () => revert());
    return html`<li>
      <span>${text}</span>
      <button class="button" aria-label="Revert the override ${text}" @click=${click}>
        Revert
      </button>
    </li>`;
  };
  return html`<ul class="overrides" aria-label="Overrides">
    ${entries.map(item)}
  </ul>`;
}

export function instanceBar(editor: Editor, object: object): unknown {
  const base = baseOf(editor, object);
  if (base === undefined) return nothing;
  const [document, id] = [documentOf(object)!, headOf(idOfObject(object))];
  const instance = rowsOf(editor.documents.get(document)!).get(id) as InstanceRow;
  if (!attempt(() => editor.drafts.expander.copy(document, instance))) {
    const why = editor.documents.has(base) ? "cannot be used" : "is missing";
    return html`<div class="instance-bar">${icon("warning")}<span>${base} ${why}</span></div>`;
  }
  // Each placed instance has a place of its own, so only a variant's is news.
  const isVariant =
    !editor.library.isScene(document) &&
    !editor.tree.entities.some(
      (entity) => entity.parent && idOfObject(entity) === id && documentOf(entity) === document,
    );
  const entries = entriesOf(editor, document, instance).filter(({ stays }) => isVariant || !stays);
  const count = entries.length;
  const button = (verb: "apply" | "revert", label: string): unknown =>
    html`<button
      class="button"
      title="Every override but an entity's name, position and rotation"
      ?disabled=${entries.every(({ stays }) => stays)}
      @click=${() => editor.change(label, (drafts) => drafts[verb](document, id))}
    >
      ${label}
    </button>`;
  const flip = (): void => {
    isListed = !isListed;
    editor.changed.send();
  };
  return html`<div class="instance-bar">
      ${icon("prefab")}
      <button class="link" title="Open it" @click=${() => openDocument(editor, base)}>
        ${base}
      </button>
      <button class="count" aria-expanded=${count > 0 ? isListed : nothing} @click=${flip}>
        ${count || "No"} ${count === 1 ? "override" : "overrides"}
      </button>
      ${button("apply", "Apply all")}${button("revert", "Revert all")}
    </div>
    ${isListed && count > 0 ? listOf(editor, entries) : nothing}`;
}
