/**
 * Makes the drop-downs of the class `confirm` or `adder` wait for Enter. Arrows and letters change
 * a closed drop-down at once, which would apply every option on the way to the one that is meant.
 * While a pick waits, `data-pending` has the index to go back to on Escape or on leaving.
 */
export function holdKeyedPicks(root: ShadowRoot): void {
  /** The index from before the key that is being pressed. */
  let before: string | undefined;
  const listener = (event: Event): void => {
    const { type, key, target } = event as KeyboardEvent;
    const select = target as HTMLSelectElement;
    if (!select.matches(".confirm, .adder")) return;
    const { dataset } = select;
    const { pending } = dataset;
    if (type === "change" && before) {
      dataset.pending ??= before;
      event.stopPropagation();
    } else if (key && key !== "Enter" && key !== "Escape") {
      before = String(select.selectedIndex);
      setTimeout(() => (before = undefined));
    } else {
      before = undefined;
      if (!pending) return;
      delete dataset.pending;
      if (key) event.preventDefault();
      if (key === "Enter") select.dispatchEvent(new Event("change"));
      else if (type !== "change") select.selectedIndex = Number(pending);
    }
  };
  for (const type of ["keydown", "keypress", "change", "pointerdown", "blur"])
    root.addEventListener(type, listener, true);
}
