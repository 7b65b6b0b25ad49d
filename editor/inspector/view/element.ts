import { noChange, type ElementPart } from "lit/html.js";
import { Directive, directive } from "lit/directive.js";

class WithElement extends Directive {
  render(_use: (element: never) => unknown): void {}

  override update({ element }: ElementPart, [use]: [(element: never) => unknown]): unknown {
    use(element as never);
    return noChange;
  }
}

/** Calls a function with the element that it is placed in, at each render. */
export const withElement = directive(WithElement);

/** Sets those properties of an element that differ, as they do once the user has changed a control. */
export function withState(state: Record<string, unknown>): unknown {
  return withElement((element: typeof state) => {
    for (const name in state) if (element[name] !== state[name]) element[name] = state[name];
  });
}
