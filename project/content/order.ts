import { isInstance, type Library } from "../../world/internal.js";

/**
 * The files of these documents, each before those that its instances copy. An override is migrated over
 * its prefab's old values, so a run that rewrites files in this order can be killed and run again.
 */
export function instancesFirst<File extends { key: string }>(
  { documents }: Library,
  files: File[],
): File[] {
  const seen = new Set<string>();
  const prefabsFirst: string[] = [];
  const visit = (name: string): void => {
    if (seen.has(name)) return;
    seen.add(name);
    for (const row of documents.get(name)?.objects ?? []) {
      if (isInstance(row)) visit(row.of.$document ?? name);
    }
    prefabsFirst.push(name);
  };
  for (const name of documents.keys()) visit(name);
  const byKey = new Map(files.map((file) => [file.key, file]));
  return prefabsFirst.toReversed().flatMap((name) => byKey.get(name) ?? []);
}
