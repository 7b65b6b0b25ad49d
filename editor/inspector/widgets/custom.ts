import { reason } from "../../../runtime/internal.js";
import type { Handle, WidgetHandle } from "../store/handle.js";

/**
 * A function that makes your own control for a field. It is called once, when the field's row
 * appears. The `update` that it returns is called whenever the handle may have changed.
 * @example
 * ```ts
 * const stars: CustomWidget<number> = (handle) => {
 *   const element = document.createElement("button");
 *   element.onclick = () => handle.commit((old) => (old + 1) % 6);
 *   return { element, update: () => (element.textContent = "★".repeat(handle.value ?? 0)) };
 * };
 * ```
 */
export type CustomWidget<Value = unknown> = (handle: WidgetHandle<Value>) => {
  element: Node;
  update?(): void;
  destroy?(): void;
};

interface Mounted {
  make: CustomWidget;
  targets: readonly object[];
  widget?: ReturnType<CustomWidget>;
  problem?: string | undefined;
}

/** The custom widgets of a panel, each of which lasts for as long as every render shows it. */
export class CustomWidgets {
  /** By the id of their handles. */
  readonly #mounted = new Map<string, Mounted>();
  readonly #shown = new Set<string>();

  /** The element of a handle's widget. What the widget throws is added to `problems`. */
  show(make: CustomWidget, handle: Handle, problems: string[]): Node | undefined {
    const { id, targets } = handle;
    const old = this.#mounted.get(id);
    const mounted: Mounted =
      old?.make === make && old.targets === targets ? old : { make, targets };
    this.#shown.add(id);
    try {
      if (mounted !== old) {
        this.#destroy(id);
        this.#mounted.set(id, mounted);
        mounted.widget = make(handle as WidgetHandle);
      }
      mounted.widget?.update?.();
      if (mounted.widget) mounted.problem = undefined;
    } catch (error) {
      mounted.problem = `The widget threw: ${reason(error)}`;
    }
    if (mounted.problem) problems.push(mounted.problem);
    return mounted.widget?.element;
  }

  /** Destroys the widgets that were not shown since the last call. */
  sweep(): void {
    for (const id of this.#mounted.keys()) if (!this.#shown.has(id)) this.#destroy(id);
    this.#shown.clear();
  }

  #destroy(id: string): void {
    const widget = this.#mounted.get(id)?.widget;
    this.#mounted.delete(id);
    try {
      widget?.destroy?.();
    } catch (error) {
      // The widget's field is gone, and throwing would leave the panel half rendered.
      console.warn("A widget's destroy threw", error);
    }
  }
}
