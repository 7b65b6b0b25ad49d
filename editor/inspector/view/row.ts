import { html, nothing, type TemplateResult } from "lit/html.js";
import { isUndefined, reason } from "../../../runtime/internal.js";
import { shortcutKey } from "../shortcut-key.js";
import { FILTER_DEPTH } from "../store/filter.js";
import type { Handle } from "../store/handle.js";
import { copy, typedValueOf, paste, valueActions } from "./actions.js";
import { beginDrag, dropListeners } from "./drag.js";
import { icon, iconButton } from "./icons.js";
import { onContextMenu, openMenu } from "./menu.js";
import { domId, type ItemRow, type Parts, type View } from "./view.js";

/** Folds deeper than this start closed, which also stops recursion into an object that owns itself. */
const OPEN_DEPTH = 3;

export function isOpen(view: View, id: string, closed = false): boolean {
  if (view.words.length > 0 && view.depth <= FILTER_DEPTH) return true;
  return view.folds.get(id) ?? (!closed && view.depth < OPEN_DEPTH);
}

export function toggle(view: View, id: string, open: boolean): void {
  view.folds.set(id, !open);
  view.render();
}

/** A message that is announced when it appears, if there is one. */
export function problem(text: string | undefined): unknown {
  return text && html`<div class="problem" role="alert">${text}</div>`;
}

/** A row's tooltip and problems. The element is always there, so that new problems are announced. */
export function notes(handle: Handle, problems: string[]): TemplateResult {
  const { tooltip } = handle.hints;
  const own = handle.parent?.hints !== handle.hints;
  // prettier-ignore
  const bubble = html`<div class="tooltip raised" role="tooltip" data-label=${handle.label}>${tooltip}</div>`;
  return html`<div class="notes" id=${domId(handle, "notes")}>
    ${tooltip && own ? bubble : nothing}${problems.map(problem)}
  </div>`;
}

function gripKey(event: KeyboardEvent, handle: Handle, item: ItemRow | undefined): void {
  const command = (event.ctrlKey || event.metaKey) && shortcutKey(event);
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };
  const jump = { ...steps, Home: -Infinity, End: Infinity }[event.key];
  if (command === "C") copy(handle);
  else if (command === "V") paste(handle);
  else if (jump && item) (event.altKey ? item.move : item.focusItem)?.(item.index + jump);
  else if (event.key === "Delete" && item && !handle.disabled) item.remove();
  else return;
  event.preventDefault();
}

/** A row's drag handle, which also opens its menu, and the row's `contextmenu` listener. */
function grip(
  view: View,
  handle: Handle,
  item: ItemRow | undefined,
): [TemplateResult, (event: MouseEvent) => void] {
  const open = (at?: MouseEvent): void => {
    const opener = view.root.getElementById(domId(handle, "grip"))!;
    const items = [...valueActions(handle), ...(item?.actions ?? [])];
    opener.focus({ preventScroll: true });
    const menu = openMenu(at ?? opener, [items], opener.closest(".panel")!);
    menu.ariaLabel = "Actions";
    menu.querySelector<HTMLElement>("button:enabled")?.focus();
  };
  const start = (event: DragEvent): void => {
    const row = (event.currentTarget as HTMLElement).parentElement!;
    event.dataTransfer?.setDragImage(row, row.offsetWidth - 10, 12);
    beginDrag(event, { value: typedValueOf(handle), from: handle, item });
  };
  const context = (event: MouseEvent): void => {
    if ((event.target as Element).matches("input[type=text], textarea")) return;
    onContextMenu(open)(event);
  };
  const button = html`<button
    class="tool grip"
    id=${domId(handle, "grip")}
    draggable="true"
    aria-haspopup="menu"
    aria-label="Actions for ${handle.label}"
    title="Drag the value, or click for actions"
    @click=${() => open()}
    @keydown=${(event: KeyboardEvent) => gripKey(event, handle, item)}
    @dragstart=${start}
  ></button>`;
  return [button, context];
}

/** A label, a widget and its tools on one line, with whatever the widget holds folded under them. */
export function row(view: View, handle: Handle, item?: ItemRow): TemplateResult {
  const { problems, overridden, disabled, label } = handle;
  let parts: Parts = {};
  try {
    parts = view.widget(handle);
  } catch (error) {
    problems.push(reason(error));
  }
  problems.push(...view.rowProblems.splice(0));
  const unread = view.store.unreadReasonOf?.(handle);
  if (unread) problems.push(unread);
  const isOwnRow = handle.parent?.hints !== handle.hints;
  const isRequired = handle.hints.required && isOwnRow;
  const unset = isRequired && handle.values.some(isUndefined);
  const mark = parts.mark ?? (unset ? "Required" : undefined);
  const open = parts.body !== undefined && isOpen(view, handle.id, parts.closed ?? item?.closed);
  view.depth++;
  let body: unknown = nothing;
  try {
    if (open)
      body = html`<div class="body" role="group" aria-label=${label}>${parts.body!()}</div>`;
  } catch (error) {
    problems.push(reason(error));
  }
  view.depth--;

  const flip = (): void => toggle(view, handle.id, open);
  const fold = parts.body
    ? html`<button
        class="tool fold"
        aria-expanded=${open}
        aria-label="Contents of ${label}"
        @click=${flip}
      >
        ${icon("fold")}
      </button>`
    : nothing;
  const reset = (): void => {
    handle.reset();
    view.root.getElementById(domId(handle, "grip"))?.focus();
  };
  const [gripButton, context] = grip(view, handle, item);
  const { over, leave, drop } = dropListeners(handle, item);
  const clickLabel = (event: Event): void => {
    if (!parts.body || parts.scrub) return;
    event.preventDefault();
    flip();
  };
  const override = overridden && !disabled && handle.prefabOverride;
  const classes = `row${overridden ? " changed" : ""}${override ? " override" : ""}${disabled ? " disabled" : ""}${mark ? " marked" : ""}`;
  return html`<div
      class=${classes}
      @contextmenu=${context}
      @dragenter=${over}
      @dragover=${over}
      @dragleave=${leave}
      @drop=${drop}
    >
      <div class="head">
        ${fold}${
          item?.head ??
          html`<label
            for=${domId(handle)}
            title=${handle.hints.tooltip && isOwnRow ? nothing : label}
            class=${parts.scrub && !disabled ? "scrub" : nothing}
            @pointerdown=${parts.scrub}
            @click=${clickLabel}
            >${item ? item.index : label}</label
          >`
        }${view.changes?.isTuned(handle) ? html`<span class="mark tuned" title="Tuned">Tuned</span>` : nothing}
      </div>
      <div class="control">
        ${parts.control}${mark ? html`<span class="mark">${mark}</span>` : nothing}${override ? iconButton("apply", `Apply ${label} to prefab`, override.apply!) : nothing}
      </div>
      ${
        item
          ? iconButton("remove", `Remove ${label}`, item.remove, disabled)
          : (overridden || unread) && !disabled
            ? iconButton("reset", `${override ? "Revert" : "Reset"} ${label}`, reset)
            : nothing
      }${gripButton}${notes(handle, problems)}
    </div>
    ${body}`;
}
