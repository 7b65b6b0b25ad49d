import { html, nothing, type TemplateResult } from "lit/html.js";
import {
  isPlain,
  Link,
  reason,
  sameData,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import {
  devHook,
  isOutdated,
  sourceOf,
  type Change,
  type Edits,
  type FieldEdit,
} from "../store/edits.js";
import type { Handle } from "../store/handle.js";
import type { StoredEdit, StoredEdits } from "../store/stored-edits.js";
import { iconButton } from "./icons.js";
import { problem } from "./row.js";

type Keep = (
  changes: Change[],
) => Promise<{ kept: Change[]; left: { change: Change; message: string }[] }>;

function describe(change: Change): string {
  const name = "cvar" in change ? change.cvar : `${change.class}.${change.field}`;
  return `${name} = ${JSON.stringify(change.value)}`;
}

/** The path to the one part in which two values differ, and that part of each. A vector stays whole. */
function narrow(a: Data, b: Data, path = ""): [path: string, a: Data, b: Data] {
  const isSplit = Array.isArray(a)
    ? a.some((item) => typeof item !== "number") || a.length > 4
    : isPlain(a);
  const [from, to] = [a, Object(b)] as [DataObject, DataObject];
  const keys = isSplit ? Object.keys({ ...from, ...to }) : [];
  const [key, other] = keys.filter((each) => !sameData(from[each], to[each]));
  return key && !other && key in from && key in to
    ? narrow(from[key]!, to[key]!, `${path}.${key}`)
    : [path, a, b];
}

/** The list of edits under the rows, with its buttons, and the notices of the `persist` store. */
export class ChangeList {
  /** What came of the last Keep or Copy. */
  #outcome: unknown;
  #isKeeping = false;

  constructor(
    private readonly edits: Edits,
    private readonly stored?: StoredEdits,
  ) {}

  /** Whether a row is that of a field whose edit is stored. */
  isTuned({ parent, id }: Handle): boolean | undefined {
    return (
      this.stored &&
      parent?.values.some(
        (owner) =>
          owner instanceof Link && this.edits.get(owner.target, id.slice(parent.id.length + 1)),
      )
    );
  }

  notices(): unknown {
    return [problem(this.stored?.problem), this.#unapplied(true)];
  }

  list(): unknown {
    const { edits } = this;
    const keep = devHook<Keep>("keep");
    const listed = edits.listed();
    const waiting = this.#unapplied(false);
    const isEmpty = listed.length === 0;
    if ((edits.isForPlayers && !keep) || (isEmpty && !waiting.length && !this.#outcome))
      return nothing;
    return html`<div class="changes" role="group" aria-label="Changes">
      <div class="heading">
        <b>Changes (${listed.length})</b
        ><button ?disabled=${isEmpty} @click=${() => this.#copy(edits.changes())}>Copy all</button
        >${keep && html`<button ?disabled=${isEmpty} @click=${() => this.#keep()}>Keep</button>`}
      </div>
      <div role="status">${this.#outcome}</div>
      ${listed.map((edit) => this.#entry(edit))}${waiting}
    </div>`;
  }

  /** Renders the panel, with what came of a Keep or a Copy in place of the last such. */
  show(outcome?: unknown): void {
    this.#outcome = outcome;
    this.edits.store.listener();
  }

  #entry(edit: FieldEdit): TemplateResult {
    const { edits } = this;
    const { schema, catalog } = edits.store;
    const { object, field } = edit;
    const { id } = schema.registry.require(object);
    const label = schema.rows(id).find(({ key }) => key === field.key)?.label ?? field.key;
    const name = `${catalog.ownName(object) ?? [schema.label(id), ...(sourceOf(object)?.at ?? [])].join(" ")}: ${label}`;
    // Lines break after commas, and not within a number.
    const brief = (data: Data): unknown =>
      edits
        .print(data)
        .replace(/(?<=^.{80}).+/, "…")
        .split(/(?<=,)/)
        .map((part) => html`${part}<wbr />`);
    const revert = (): void => {
      edits.revert(edit);
      this.show();
    };
    const [path, former, value] = narrow(edit.former, edit.value);
    const isUnstored = this.stored?.unstored.includes(edit);
    return html`<div class="change">
      <div>
        ${name}${path}
        <div><del>${brief(former)}</del> → <b>${brief(value)}</b></div>
        ${isOutdated(edit) ? problem("Will not be kept: its entry in the data file has changed") : nothing}
        ${isUnstored ? problem("Not stored: a reload would not find an object in it") : nothing}
      </div>
      ${iconButton("copy", `Copy ${name}`, () => this.#copy(edits.changes([edit])))}${iconButton("reset", `Revert ${name}`, revert)}
    </div>`;
  }

  /** The stored edits that were refused, or those that wait for their objects. */
  #unapplied(isRefused: boolean): TemplateResult[] {
    const { stored } = this;
    const entry = ([item, refusal]: [StoredEdit, string | undefined]): TemplateResult => {
      const name = item?.field ? describe(item) : JSON.stringify(item).slice(0, 80);
      const discard = (): void => {
        stored!.unapplied.delete(item);
        stored!.save();
        this.show();
      };
      return html`<div class="change">
        ${
          problem(refusal && `The stored edit ${name} is not applied. ${refusal}`) ??
          html`<div>${name} waits for its object</div>`
        }${iconButton("copy", `Copy ${name}`, () => this.#copy([item]))}${iconButton("remove", `Discard ${name}`, discard)}
      </div>`;
    };
    return [...(stored?.unapplied ?? [])].filter(([, why]) => !why !== isRefused).map(entry);
  }

  /** A page that may not use the clipboard shows the text instead. */
  async #copy(changes: Change[]): Promise<void> {
    const text = JSON.stringify(changes);
    try {
      await navigator.clipboard.writeText(text);
      this.show(html`<p>Copied</p>`);
    } catch {
      this.show(html`<p>Copy this: <b>${text}</b></p>`);
    }
  }

  async #keep(): Promise<void> {
    const { edits } = this;
    if (this.#isKeeping) return;
    this.#isKeeping = true;
    this.show(html`<p>Keeping…</p>`);
    try {
      const { kept, left } = await devHook<Keep>("keep")!(edits.changes());
      const isKept = (edit: FieldEdit): boolean =>
        kept.some((change) => sameData(change as Data, edits.changeOf(edit) as Data));
      edits.end(edits.listed().filter(isKept));
      this.show([
        kept.map((change) => html`<p>Kept ${describe(change)}</p>`),
        left.map(({ change, message }) => problem(`Left ${describe(change)}: ${message}`)),
      ]);
    } catch (error) {
      this.show(problem(reason(error)));
    }
    this.#isKeeping = false;
  }
}
