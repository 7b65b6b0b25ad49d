import { quote, type Data, type DataObject } from "../../../runtime/internal.js";
import type { Lens } from "./lenses.js";
import { numberOf } from "./numbers.js";

/** The two-digit bytes of a code with three, four, six or eight digits. */
function bytesOf(code: string): string[] | undefined {
  const digits = /^\s*#?(([\da-f]{3,4}){1,2})\s*$/.exec(code.toLowerCase())?.[1];
  if (!digits || digits.length === 7) return undefined;
  return (digits.length < 6 ? digits.replace(/./g, "$&$&") : digits).match(/../g)!;
}

/** The names or indexes of a colour's channels, with alpha last if it has that. */
function channelsOf(color: Data | undefined): string[] {
  return [...(Array.isArray(color) ? "0123" : "rgba")].filter((name) => name in Object(color));
}

function levelsOf(color: Data | undefined): number[] {
  return channelsOf(color).map((name) => Number(numberOf((color as DataObject)[name])) || 0);
}

/** What a colour's code is multiplied by: its brightest channel, where that is above 1. */
export function intensityOf(color: Data | undefined): number {
  return Math.max(1, ...levelsOf(color).slice(0, 3).filter(Number.isFinite));
}

/**
 * A colour as `#rrggbb`, or `#rrggbbaa` if it is not opaque. It may be stored as that, as a number
 * or as channels. Setting it keeps the intensity, and the alpha unless the code has one.
 */
export const HEX: Lens = {
  id: "#",
  get(whole) {
    if (typeof whole === "number") return `#${whole.toString(16).padStart(6, "0")}`;
    if (!whole || typeof whole === "string") return whole;
    const bytes = levelsOf(whole).map((level, at) => {
      const share = Math.max(0, Math.min(1, at < 3 ? level / intensityOf(whole) : level));
      return Math.round(255 * share)
        .toString(16)
        .padStart(2, "0");
    });
    return `#${bytes.join("").replace(/(?<=.{6})ff/, "")}`;
  },
  set(whole, typed) {
    const bytes = bytesOf(typed as string);
    const names = channelsOf(whole);
    const isText = typeof whole === "string";
    if (!bytes || (bytes[3] && !names[3] && !isText))
      throw new Error(`${quote(typed as string)} is not a colour, such as #ff8800`);
    const old = bytesOf(String(HEX.get(whole))) ?? [];
    if (isText) return `#${Object.assign(old, bytes).join("")}`;
    if (typeof whole === "number") return parseInt(bytes.join(""), 16);
    const color = Object.assign(Array.isArray(whole) ? [] : {}, whole) as DataObject;
    bytes.forEach((byte, at) => {
      const level = (parseInt(byte, 16) / 255) * (at < 3 ? intensityOf(whole) : 1);
      // Four places tell all 256 levels apart, and read well in a saved file.
      if (byte !== old[at]) color[names[at]!] = Number(level.toFixed(4));
    });
    return color;
  },
};

/** The `#rrggbb` that the browser's picker takes. */
export function opaqueCode(code: string): string {
  return `#${bytesOf(code)?.slice(0, 3).join("") ?? "808080"}`;
}
