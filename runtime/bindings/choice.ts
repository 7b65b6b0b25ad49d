export type Literal = string | number | boolean;

/** An enum or a union of literals. */
export interface Choice {
  /** Each member's text and value, in source order. */
  options: ReadonlyMap<string, Literal>;
  toData: ReadonlyMap<unknown, Literal>;
  fromData: ReadonlyMap<unknown, Literal>;
}

function choice(members: [saved: Literal, value: Literal][], was: [string, Literal][]): Choice {
  return {
    options: new Map(members.map(([saved, value]) => [String(saved), value])),
    // Reversed, so that of two names for one value the first is written.
    toData: new Map(members.map(([saved, value]) => [value, saved] as const).reverse()),
    fromData: new Map([...was, ...members]),
  };
}

/** A choice that is saved by name. `was` maps each former name to today's. */
export function enumeration(
  members: Record<string, Literal>,
  was: Record<string, string> = {},
): Choice {
  const former = Object.entries(was).map(([old, name]): [string, Literal] => [old, members[name]!]);
  return choice(Object.entries(members), former);
}

/** A choice whose values are saved as they are. */
export function literals(...values: Literal[]): Choice {
  const members = values.map((value): [Literal, Literal] => [value, value]);
  return choice(members, []);
}

export function describeChoice({ toData }: Choice): string {
  const members = [...toData.values()].reverse().map((saved) => JSON.stringify(saved));
  if (members.length > 12) members.splice(12, Infinity, "…");
  return `one of ${members.join(", ")}`;
}
