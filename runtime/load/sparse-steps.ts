// Lets a migration step see, and make, lists with empty slots as lists.
import type { ClassBinding } from "../bindings/binding.js";
import { isPlain, MAX_DEPTH, put, type Fields } from "../data/data.js";
import { hasEmptySlots, isSound, isSparse, sparseList } from "../data/sparse.js";

/** Replaces the member `key` of `owner`, and all within it, by what `convert` gives. It edits in place. */
function replace(
  owner: Fields,
  key: string,
  convert: (value: unknown) => unknown,
  depth = 0,
): void {
  const value = convert(owner[key]) as Fields;
  if (!Object.is(value, owner[key])) put<unknown>(owner, key, value);
  // What lies deeper, as a cycle does, is refused after the step.
  if (depth > MAX_DEPTH || !(Array.isArray(value) || isPlain(value))) return;
  for (const name of Object.keys(value)) replace(value, name, convert, depth + 1);
}

/** Runs `step`, which edits the fields of an object of this class. */
export function withSparseLists(binding: ClassBinding, fields: Fields, step: () => void): void {
  let hadAny = false;
  const open = (value: unknown): unknown => {
    if (!isSparse(value) || !isSound(value)) return value;
    const { $length, ...items } = value;
    hadAny = true;
    return sparseList(items, $length as number);
  };
  const close = (value: unknown): unknown =>
    hasEmptySlots(value) ? Object.assign({}, value, { $length: value.length }) : value;

  for (const name of Object.keys(fields)) replace(fields, name, open);
  step();
  for (const name of Object.keys(fields)) {
    const field = binding.fields.find((each) => [each.name, ...each.was].includes(name));
    // An empty slot that a step leaves in a typed list is read as the items' neutral value.
    if (hadAny || !field || JSON.stringify(field.shape).includes(`["untyped"]`))
      replace(fields, name, close);
  }
}
