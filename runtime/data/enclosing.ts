// For shapes that contain themselves with no object type in between, whose values may do so too.
import { memo } from "./data.js";

/** For each writer and copier, the containers that enclose its current value. */
const enclosing = /* @__PURE__ */ new WeakMap<object, Set<unknown>>();

/** Runs `visit` on a container. It gives `undefined` if the container is within itself. */
export function enter<Result>(
  walker: object,
  container: unknown,
  visit: (depth: number) => Result,
): Result | undefined {
  const open = memo(enclosing, walker, () => new Set());
  if (open.has(container)) return undefined;
  try {
    return visit(open.add(container).size);
  } finally {
    open.delete(container);
  }
}
