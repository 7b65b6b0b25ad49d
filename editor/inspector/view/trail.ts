import { html, nothing } from "lit/html.js";
import { icon } from "./icons.js";
import type { View } from "./view.js";

function ancestorsOf(element: Element): Element[] {
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot)?.host;
  return parent ? [element, ...ancestorsOf(parent)] : [element];
}

/** Returns a function that brings back a panel's folds, filter and scrolling, and focuses `focusId`. */
export function saveView(view: View, focusId: string): () => void {
  const { root, folds, virtualLists, filter } = view;
  const open = [...folds];
  const lists = [...virtualLists].map(([id, list]) => [id, list, list.top] as const);
  const scrolled = ancestorsOf(root.host).map((element) => [element, element.scrollTop] as const);
  return () => {
    folds.clear();
    for (const fold of open) folds.set(...fold);
    view.filter = filter;
    view.render();
    for (const [id, list, top] of lists) {
      virtualLists.set(id, list);
      root.getElementById(list.elementId)?.scrollTo(0, top);
      view.render();
    }
    for (const [element, top] of scrolled) element.scrollTo({ top, behavior: "instant" });
    (root.getElementById(focusId) ?? root.querySelector<HTMLElement>(".panel"))!.focus();
  };
}

/** The views that the user has left by following references, and the way back to them. */
export class Trail {
  /** Each with the name of what it showed. */
  readonly stops: [name: string, goBack: () => void][] = [];

  readonly back = (): void => this.stops.pop()?.[1]();

  /** Handles `keydown`. In a text box, Alt+← belongs to the caret. */
  readonly onKey = (event: KeyboardEvent): void => {
    const isTyping = (event.composedPath()[0] as Element).matches("input[type=text], textarea");
    if (!event.altKey || event.key !== "ArrowLeft" || isTyping || !this.stops[0]) return;
    event.preventDefault();
    this.back();
  };

  /** The Back button. It takes the focus on arrival, so the title of what is shown describes it. */
  button(): unknown {
    const [name] = this.stops.at(-1) ?? [];
    if (name === undefined) return nothing;
    return html`<button class="back" title="Alt+←" aria-describedby="title" @click=${this.back}>
      ${icon("back")}<span>Back to ${name}</span>
    </button>`;
  }
}
