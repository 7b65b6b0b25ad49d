// What a level should hold after a merge. It knows entities by their names, and nothing of ids or files.

export interface Code {
  /** Whether `hp` has become `health`. */
  renamed: boolean;
  /** The field that step 2 changes. */
  step?: "hp" | "armour" | undefined;
}

/** Entities by name, and the scene as "". References are names. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Level = Record<string, { children: string[]; values: Record<string, any> }>;

/** All that can be edited on its own, by `entity what`. */
export type Facts = Map<string, unknown>;

/** Which stack each pair of item and count was given to. No pair is given twice. */
export const stacks = new Map<string, number>();

export function factsOf(level: Level): Facts {
  const facts: Facts = new Map();
  for (const [name, { children, values }] of Object.entries(level)) {
    const { pair, friends = [], stock = {}, loot = [], ...plain } = values;
    for (const child of children) facts.set(`${child} parent`, name);
    for (const [field, value] of Object.entries(plain)) facts.set(`${name} ${field}`, value);
    pair?.forEach((other, at) => facts.set(`${name} pair ${at}`, other));
    for (const other of friends) facts.set(`${name} friends ${other}`, other);
    for (const [key, value] of Object.entries(stock)) facts.set(`${name} stock ${key}`, value);
    for (const { item, count } of loot)
      facts.set(`${name} loot ${stacks.get(`${item} ${count}`)}`, `${item} ${count}`);
  }
  return facts;
}

/** The facts with the edits of both sides, or nothing if those contradict each other. */
export function mergeFacts(base: Facts, ours: Facts, theirs: Facts): Facts | undefined {
  const merged: Facts = new Map();
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const [before, mine, other] = [base, ours, theirs].map((facts) => facts.get(key));
    if (mine !== other && mine !== before && other !== before) return undefined;
    const value = mine === before ? other : mine;
    if (value !== undefined) merged.set(key, value);
  }
  const isInScene = (name, depth = 0) =>
    name === "" || (depth < 99 && isInScene(merged.get(`${name} parent`), depth + 1));
  for (const [key, value] of merged) {
    const [name, what] = key.split(" ");
    const refers = ["target", "pair", "friends"].includes(what) && value !== null;
    if (!isInScene(name) || (refers && !isInScene(value))) return undefined;
  }
  return merged;
}

/** The pairs of siblings that are in another order than the edits of both sides give. */
export function misordered(merged: Level, ...three: Level[]): string[] {
  return Object.entries(merged).flatMap(([parent, { children }]) => {
    const lists = three.map((level) => level[parent]?.children ?? []);
    const shared = children.filter((name) => lists.every((list) => list.includes(name)));
    return shared.slice(1).flatMap((second, at) => {
      const [base, ours, theirs] = lists.map(
        (list) => list.indexOf(shared[at]) < list.indexOf(second),
      );
      return (ours === base ? theirs : ours) ? [] : [`${shared[at]} ${second}`];
    });
  });
}
