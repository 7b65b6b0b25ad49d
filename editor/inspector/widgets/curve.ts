import { html, svg, type TemplateResult } from "lit/html.js";
import { Curve, type CurveKey } from "../../../runtime/index.js";
import { isPlain, type Data, type DataObject } from "../../../runtime/internal.js";
import { commonIds } from "../store/entries.js";
import type { Handle } from "../store/handle.js";
import { BY_TIME, entryLens } from "../store/lenses.js";
import { addSteps } from "../store/numbers.js";
import { trackPointer } from "../view/drag.js";
import { domId, each, type Parts, type View } from "../view/view.js";
import { collection, listKind } from "./collections.js";
import { MIXED } from "./text-box.js";

type Key = CurveKey & DataObject;

/** The times and values at the plot's edges. */
type Bounds = [left: number, right: number, bottom: number, top: number];

const ARROWS: Partial<Record<string, [across: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** By plot, its bounds during a drag. Rescaling would move the key away from the pointer. */
const dragBounds = new WeakMap<Element, Bounds>();

function boundsOf(keys: Key[]): Bounds {
  const extent = (numbers: number[]) => [Math.min(0, ...numbers), Math.max(1, ...numbers)] as const;
  return [...extent(keys.map((key) => key.time)), ...extent(keys.map((key) => key.value))];
}

function round(value: number): number {
  return Number(value.toFixed(3)) + 0;
}

function plot(view: View, handle: Handle, keys: Key[]): TemplateResult {
  const element = (): HTMLElement => view.root.getElementById(domId(handle, "plot"))!;
  if (!view.abortDrag) dragBounds.delete(element());
  const bounds = dragBounds.get(element()) ?? boundsOf(keys);
  const [left, right, bottom, top] = bounds;
  const x = (time: number): number => (100 * (time - left)) / (right - left);
  const y = (value: number): number => (100 * (top - value)) / (top - bottom);
  const pointAt = (event: MouseEvent): [number, number] => {
    const box = element().getBoundingClientRect();
    const across = (event.clientX - box.left) / box.width;
    const down = (event.clientY - box.top) / box.height;
    return [round(left + across * (right - left)), round(top - down * (top - bottom))];
  };
  const curve = new Curve(keys);
  const times = Array.from({ length: 65 }, (_, at) => left + ((right - left) * at) / 64);
  const points = [...times, ...keys.map((key) => key.time)]
    .sort((a, b) => a - b)
    .map((time) => `${x(time)},${y(curve.evaluate(time)) || 0}`);

  const ids = commonIds(handle.values as Data[][]);
  const knob = (key: Key, index: number): TemplateResult => {
    const entry = handle.part(handle.node, {
      lens: entryLens(
        [],
        ids.map((each) => each[index]!),
      ),
    });
    // A key stays between its neighbours, so that it keeps its place in the list.
    const moved = (time: number, value: number): Data => {
      const now = handle.values[0] as Key[];
      const at = now.indexOf(entry.values[0] as Key);
      const [least, most] = [now[at - 1]?.time ?? -Infinity, now[at + 1]?.time ?? Infinity];
      return { ...now[at]!, time: Math.max(least, Math.min(most, time)), value };
    };
    const drag = (down: PointerEvent): void =>
      trackPointer(view, handle, down, (event) => {
        dragBounds.set(element(), bounds);
        entry.preview(() => moved(...pointAt(event)));
      });
    const press = (event: KeyboardEvent): void => {
      const count = event.shiftKey ? 10 : 1;
      const arrow = ARROWS[event.key];
      if (arrow) {
        const time = Number(addSteps(key.time, arrow[0] * count, 0.01));
        const value = Number(addSteps(key.value, arrow[1] * count, 0.01));
        entry.edit(() => moved(time, value));
      } else if (event.key === "Delete") {
        handle.edit((old, target) =>
          (old as Key[]).filter((each) => each !== entry.values[target]),
        );
        element().querySelectorAll("button")[Math.min(index, keys.length - 2)]?.focus();
      } else return;
      event.preventDefault();
    };
    return html`<button
      class="knob"
      .style=${`left:${x(key.time)}%;top:${y(key.value)}%`}
      aria-label="${handle.label} key ${index}: ${key.value} at ${key.time}"
      title="${key.value} at ${key.time}"
      ?disabled=${handle.disabled}
      @pointerdown=${drag}
      @keydown=${press}
    ></button>`;
  };
  const add = (event: MouseEvent): void => {
    if ((event.target as Element).matches(".knob")) return;
    const [time, value] = pointAt(event);
    handle.edit((old) => [...(old as Key[]), { time, value }]);
  };
  return html`<div class="curve" title="Double-click to add a key" @dblclick=${add}>
    <div id=${domId(handle, "plot")}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        ${svg`<path class="grid" d="M0 ${y(0)}H100M0 ${y(1)}H100M${x(0)} 0V100M${x(1)} 0V100"></path><polyline points=${points.join(" ")}></polyline>`}</svg
      >${each(
        [...keys.keys()],
        (index) => ids[0]![index],
        (index) => knob(keys[index]!, index),
      )}
    </div>
  </div>`;
}

function isKey(data: Data): data is Key {
  return isPlain(data) && typeof data.time === "number" && typeof data.value === "number";
}

/** A plot to drag keys in, over the list of keys with their exact numbers. */
export function curveWidget(view: View, whole: Handle): Parts | undefined {
  const { node } = whole;
  if (node.shape !== "list" || node.of.shape !== "object") return undefined;
  const handle = whole.part(node, { lens: BY_TIME });
  const list = collection(view, handle, {
    ...listKind(node, view, handle),
    ordered: false,
    create(keys) {
      const last = keys.findLast(isKey);
      return { time: last ? round(last.time + 1) : 0, value: last?.value ?? 0 };
    },
  });
  const { value } = handle;
  const drawn = Array.isArray(value) && value.every(isKey) && value.length <= 200;
  const picture = drawn
    ? plot(view, handle, value as Key[])
    : html`<span class="summary">${handle.mixed ? MIXED : ""}</span>`;
  return {
    control: html`<div class="stack">
      ${picture}
      <div class="control">${list.control}</div>
    </div>`,
    body: list.body,
    closed: true,
  };
}
