import type { Dice } from "./dice.js";

const STRANGERS: unknown[] = [
  [null, true, 0, -1.5, 1e300, "", "text", "1", "__proto__", "constructor", [], [[]], [null]],
  [[1, 2], {}, { $ref: "1" }, { $ref: "99" }, { $ref: 1 }, { $ref: ["1", "2"] }],
  [{ $ref: "1", $document: null }, { $type: "Nothing" }, { $type: 3 }, { $type: "toString" }],
  [{ $number: "NaN" }, { $number: [] }, { $bigint: "1" }, { $bigint: "x" }],
  [{ $undefined: true }, { $undefined: 0 }, { toString: 1, valueOf: 1 }],
].flat();

/** `text` cut short, or with a few of its values removed, or swapped for others of any type. */
export function mutate(text: string, dice: Dice): string {
  if (dice.oneIn(8)) return text.slice(0, dice.upTo(text.length - 1));
  const document: object = JSON.parse(text);
  for (let count = dice.upTo(2); count >= 0; count--) {
    const holders = [document];
    const places: [object, string, unknown][] = [];
    for (const holder of holders) {
      for (const [key, value] of Object.entries(holder)) {
        places.push([holder, key, value]);
        if (typeof value === "object" && value !== null) holders.push(value);
      }
    }
    const [holder, key] = dice.pick(places);
    const value = dice.oneIn(3) ? dice.pick(places)[2] : dice.pick(STRANGERS);
    if (dice.oneIn(6)) Reflect.deleteProperty(holder, key);
    else Reflect.set(holder, key, structuredClone(value));
  }
  return JSON.stringify(document);
}
