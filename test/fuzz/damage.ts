import type { Dice } from "../property/dice.js";
import { mutate } from "../property/mutations.js";

const SPLINTERS = [
  '"',
  "\\",
  "{",
  "}",
  "[",
  "]",
  "<",
  ">",
  "&",
  ";",
  ",",
  "/",
  "//",
  "/*",
  "\n",
  "\r",
  "\0",
  "\uD800",
  "\uFEFF",
  "-",
  "1e999",
  "99999999999999999999",
  "~",
  "$",
  ".",
];

/** `text` with a few stretches cut out, repeated or replaced. */
export function damageText(text: string, dice: Dice): string {
  for (let count = dice.upTo(2); count >= 0; count--) {
    const [at, length] = [dice.upTo(text.length), dice.upTo(dice.oneIn(4) ? 200 : 4)];
    const from = dice.upTo(text.length);
    const insert = dice.pick(["", dice.pick(SPLINTERS), text.slice(from, from + dice.upTo(200))]);
    text = text.slice(0, at) + insert + text.slice(at + length);
  }
  return text;
}

/** Damaged as text, or as data, which gets past the parser. */
export function damageJson(text: string, dice: Dice): string {
  return dice.oneIn(4) ? damageText(text, dice) : mutate(text, dice);
}

/** A binary file with its header or its body damaged, and a checksum that matches again. */
export function damageBinary(bytes: Uint8Array, dice: Dice, format): Uint8Array {
  const input = format.unseal(bytes);
  const header = input.text();
  const body = [...input.bytes.subarray(input.at)];
  if (body.length === 0 || dice.oneIn(2))
    return format.seal(damageJson(header, dice), Uint8Array.from(body));
  for (let count = dice.upTo(2); count >= 0; count--) {
    const insert = dice.pick([[], [dice.upTo(255)], [dice.upTo(3)], [255, 255, 255, 255, 127]]);
    body.splice(dice.upTo(body.length), dice.upTo(1), ...insert);
  }
  return format.seal(header, Uint8Array.from(body));
}
