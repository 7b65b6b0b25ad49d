import type { GuiText } from "../../../world/index.js";
import type { Assets } from "../assets/assets.js";

const SHIFT = { left: 0, center: -50, right: -100 };

/** Shows GUI text as text of the page: sharp at any pixel ratio, and open to screen readers. */
export class GuiLayer {
  /** It covers its nearest positioned ancestor. */
  readonly element: HTMLElement = document.createElement("div");
  readonly #labels = new Map<GuiText, { label: HTMLElement; style: string }>();

  constructor(private readonly assets: Assets) {
    this.element.style.cssText = "position:absolute;inset:0;overflow:hidden;pointer-events:none";
  }

  show(texts: readonly GuiText[]): void {
    const wanted = new Set(texts.filter(({ visible }) => visible));
    for (const [text, { label }] of this.#labels) {
      if (!wanted.has(text) && this.#labels.delete(text)) label.remove();
    }
    for (const text of wanted) {
      let shown = this.#labels.get(text);
      if (!shown) {
        shown = { label: this.element.appendChild(document.createElement("div")), style: "" };
        this.#labels.set(text, shown);
      }
      const style = this.#style(text);
      if (style !== shown.style) shown.label.style.cssText = shown.style = style;
      if (text.text !== shown.label.textContent) shown.label.textContent = text.text;
    }
  }

  #style({ position: { x, y }, align, font, size, color: { r, g, b, a } }: GuiText): string {
    const family = font && this.assets.font(font).value?.family;
    const room = { left: 1 - x, center: 2 * Math.min(x, 1 - x), right: x }[align];
    return `position:absolute;left:${x * 100}%;top:${y * 100}%;
      transform:translate(${SHIFT[align]}%,-50%);text-align:${align};
      width:max-content;max-width:${room * 100}%;white-space:pre-wrap;
      font-size:${size}px;font-family:${family || "inherit"};
      color:rgb(${r * 255} ${g * 255} ${b * 255} / ${a});text-shadow:0 1px 3px rgb(0 0 0 / ${a})`;
  }
}
