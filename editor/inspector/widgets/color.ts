import { html } from "lit/html.js";
import { HEX, intensityOf, opaqueCode } from "../store/colors.js";
import type { Handle } from "../store/handle.js";
import { formatNumber } from "../store/numbers.js";
import { withState } from "../view/element.js";
import { row } from "../view/row.js";
import type { Parts, View } from "../view/view.js";
import { fittedBox } from "./text-box.js";
import { componentsOf } from "./vectors.js";

const NAMES: Record<string, string> = { r: "Red", g: "Green", b: "Blue", a: "Alpha" };

/** A swatch that opens the browser's picker, the colour's code, and under them its channels. */
export function colorWidget(view: View, handle: Handle): Parts | undefined {
  const { node, values } = handle;
  const channels = componentsOf(handle, "rgba");
  // A number with more than 24 bits does not say where its alpha is.
  const isPacked = node.shape === "number" && values.every((value) => !(Number(value) >>> 24));
  if (!isPacked && node.shape !== "string" && !channels?.[2]) return undefined;
  const hex = handle.part({ shape: "string" }, { lens: HEX });
  const text = typeof hex.value === "string" ? hex.value : "";
  // From the colour before the gesture, whose intensity a pass through dark colours would lose.
  const input = ({ target }: Event): unknown =>
    handle.preview((start) => HEX.set(start, (target as HTMLInputElement).value));
  const swatch = html`<input
    type="color"
    ${withState({ value: opaqueCode(text) })}
    .style=${`color:${CSS.supports("color", text) ? text : "#0000"}`}
    aria-label="${handle.label} picker"
    ?disabled=${handle.disabled}
    @input=${input}
    @change=${() => handle.commit()}
  />`;
  const intensity = intensityOf(handle.value);
  const factor = intensity > 1 ? `×${formatNumber(intensity)}` : "";
  const control = html`${swatch}${fittedBox(view, hex, { text, parse: String }, factor)}`;
  const hints = { softMin: 0, softMax: 1, step: 0.01 };
  const body = (): unknown =>
    channels!.map(([name, lens, part]) =>
      row(view, handle.part(part, { lens, label: NAMES[name] ?? name, item: true, hints })),
    );
  return { control, body: channels && body, closed: true };
}
