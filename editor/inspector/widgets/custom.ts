import { nothing } from "lit/html.js";
import { AsyncDirective, directive } from "lit/async-directive.js";
import { reason } from "../../../runtime/internal.js";
import type { Handle, WidgetHandle } from "../store/handle.js";

/**
 * Makes the control for one field. It is called once, when the field's row appears; `update` is then
 * called whenever the handle may have something new to show.
 */
export type CustomWidget<Value = unknown> = (handle: WidgetHandle<Value>) => {
  element: Node;
  update?(): void;
  destroy?(): void;
};

class CustomWidgetDirective extends AsyncDirective {
  #make: CustomWidget | undefined;
  #widget: ReturnType<CustomWidget> | undefined;
  #thrown: string | undefined;

  render(make: CustomWidget, handle: Handle): unknown {
    const earlier = this.#thrown;
    try {
      if (make !== this.#make) {
        this.disconnected();
        this.#make = make;
        this.#widget = make(handle as WidgetHandle);
      }
      this.#widget?.update?.();
      if (this.#widget) this.#thrown = undefined;
    } catch (error) {
      this.#thrown = `The widget threw: ${reason(error)}`;
    }
    // Report only a change, since reporting renders again.
    const shown = handle.store.errors.get(handle.rowId);
    if ((shown === undefined || shown === earlier) && shown !== this.#thrown) {
      handle.setError(this.#thrown);
    }
    return this.#widget?.element ?? nothing;
  }

  protected override disconnected(): void {
    const widget = this.#widget;
    this.#widget = this.#make = undefined;
    try {
      widget?.destroy?.();
    } catch (error) {
      // The widget's field is gone, and throwing would leave the panel half rendered.
      console.warn("A widget's destroy threw", error);
    }
  }
}

export const mountWidget = directive(CustomWidgetDirective);
