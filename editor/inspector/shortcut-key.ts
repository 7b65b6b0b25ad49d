/**
 * A key's name in a shortcut: a capital for a letter, and otherwise `event.key`. A key that types
 * no Latin letter, as on a Cyrillic layout or with a Mac's Option, has its letter on a US keyboard.
 */
export function shortcutKey({ key = "", code, altKey }: KeyboardEvent): string {
  const isForeign = altKey || /[^ -~\p{sc=Latin}]/u.test(key);
  return (isForeign && /^Key(.)$/.exec(code)?.[1]) || key.replace(/^.$/, (c) => c.toUpperCase());
}
