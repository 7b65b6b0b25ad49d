import path from "node:path";
import { ts } from "@ts-morph/common";

/** Gives the paths that an import may stand for, the likeliest first. They need not exist. */
export type PathAliases = (specifier: string) => string[];

/** The `paths` and `baseUrl` of a tsconfig or jsconfig, and of the projects that it refers to. */
export function readPathAliases(tsconfig: string): PathAliases {
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  const read = (file: string): ts.ParsedCommandLine | undefined =>
    ts.getParsedCommandLineOfConfigFile(file, undefined, host);
  const own = read(tsconfig);
  const referred = own?.projectReferences?.map((each) =>
    read(ts.resolveProjectReferencePath(each)),
  );
  const all = [own, ...(referred ?? [])].map((config) => config?.options ?? {});
  return (specifier) => all.flatMap((options) => targetsOf(specifier, options));
}

function targetsOf(specifier: string, options: ts.CompilerOptions): string[] {
  const { paths = {}, baseUrl, pathsBasePath } = options;
  const matches = Object.entries(paths).flatMap(([pattern, targets]) => {
    const [prefix = "", suffix] = pattern.split("*");
    const fits =
      suffix === undefined
        ? specifier === pattern
        : specifier.startsWith(prefix) && specifier.endsWith(suffix);
    const rest = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    return fits ? { rest, targets } : [];
  });
  const aliased = matches
    .toSorted((a, b) => a.rest.length - b.rest.length)
    .flatMap(({ rest, targets }) => targets.map((target) => target.replace("*", () => rest)));
  if (baseUrl) aliased.push(specifier);
  return aliased.map((target) => path.resolve(baseUrl ?? String(pathsBasePath), target));
}
