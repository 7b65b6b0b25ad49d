/**
 * The key of a static that marks a class of our own whose setters only store their values, and whose
 * `afterLoad` only tells its parts of their owner. Neither waits for anything else.
 */
export const LOADS_AT_ONCE: unique symbol = /* @__PURE__ */ Symbol();
