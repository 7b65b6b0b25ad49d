export type Literal = string | number | boolean;

/** An enum or a union of literals. */
export interface Choice {
  /** Each member's text and value, in source order. */
  options: ReadonlyMap<string, Literal>;
  toData: ReadonlyMap<unknown, Literal>;
  fromData: ReadonlyMap<unknown, Literal>;
  /** For the binary form: each member as it is saved and as its value, and by value its place. */
  saved: readonly Literal[];
  values: readonly Literal[];
  places: ReadonlyMap<unknown, number>;
}

function choice(members: [saved: Literal, value: Literal][], was: [Literal, Literal][]): Choice {
  return {
    options: new Map(members.map(([saved, value]) => [String(saved), value])),
    toData: new Map(members.map(([saved, value]) => [value, saved])),
    fromData: new Map([...was, ...members]),
    saved: members.map(([saved]) => saved),
    values: members.map(([, value]) => value),
    places: new Map(members.map(([, value], place) => [value, place])),
  };
}

/** A choice that is saved by name. `was` maps each former name to today's, and `"0"` stands for the number too. */
export function enumeration(
  members: Record<string, Literal>,
  was: Record<string, string> = {},
): Choice {
  const former = Object.entries(was).flatMap(([old, name]) =>
    [old, `${+old}` === old ? +old : old].map((saved): [Literal, Literal] => [
      saved,
      members[name]!,
    ]),
  );
  return choice(Object.entries(members), former);
}

/** A choice whose values are saved as they are. */
export function literals(...values: Literal[]): Choice {
  const members = values.map((value): [Literal, Literal] => [value, value]);
  return choice(members, []);
}

export function describeChoice({ saved }: Choice): string {
  const members = saved.map((member) => JSON.stringify(member));
  if (members.length > 12) members.splice(12, Infinity, "…");
  return `one of ${members.join(", ")}`;
}
