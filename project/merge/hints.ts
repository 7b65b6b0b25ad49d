/** `keyed` is a map, or a list or set of references. */
export type ListKind = "keyed" | "tuple" | undefined;

/** What a merge may know about classes. A document shows neither a rename, nor which lists are tuples. */
export interface MergeHints {
  /** `aliasesOf` a class's fields, or of the properties of its object types. */
  aliases(type: string, of: "fields" | "properties"): Map<string, string>;
  /** The properties by which the class's unions tell their variants apart. */
  tags(type: string): string[];
  /** What a field's list is. One that lies deeper in the field is a tuple if the field can hold any. */
  listKind(type: string, field: string, isDeeper: boolean): ListKind;
  /** Whether a field can hold a union whose object types are told apart by their keys or values. */
  hasUntaggedObjects(type: string, field: string): boolean;
}

export const NO_HINTS: MergeHints = {
  aliases: () => new Map(),
  tags: () => [],
  listKind: () => undefined,
  hasUntaggedObjects: () => false,
};

/** Takes all the names of each field, and maps each name of a renamed one to a name that stands for them all. */
export function aliasesOf(fields: string[][]): Map<string, string> {
  const aliases = new Map<string, string>();
  for (const names of fields.filter(({ length }) => length > 1)) {
    const joined = new Set(names.map((each) => aliases.get(each)));
    const others = [...aliases].flatMap(([each, alias]) => (joined.has(alias) ? [each] : []));
    for (const each of [...names, ...others]) aliases.set(each, names[0]!);
  }
  return aliases;
}
