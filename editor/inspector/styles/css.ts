// Lit's own `css` comes with its element classes, which are of no use here and cost a page 2 kB.
import { memo } from "../../../runtime/internal.js";

/** Tags a template as CSS, for editors and Prettier. */
export const css = String.raw;

const sheets = new Map<string, CSSStyleSheet>();

/** The style sheet of this text, which all panels share. */
export function styleSheet(text: string): CSSStyleSheet {
  return memo(sheets, text, () => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  });
}
