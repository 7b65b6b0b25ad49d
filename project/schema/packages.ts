import { CVARS, findCvar, type Change, type SoundProject } from "../../generator/internal.js";

const ACCEPT =
  "To go on at the cost of players' saved values, correct your content by hand and run `reflectory lock --accept`.";

/** The prefix of the package that declares what has changed, unless the project does. */
function packageOf({ model, packages }: SoundProject, { type, field }: Change): string | undefined {
  if (type === CVARS) return packages.find((each) => findCvar(each, field))?.package!.prefix;
  // The id of a hand-written type may have any prefix.
  if (model.handWritten.some(({ id }) => id === type)) return undefined;
  const prefix = /^(.+):/.exec(type)?.[1];
  return prefix === model.package?.prefix ? undefined : prefix;
}

/** A game's developer cannot edit a package, so a break there gets a remedy that they can follow. */
export function withPackageRemedy<Told extends Change>(sound: SoundProject, change: Told): Told {
  const name = change.verdict === "breaking" ? packageOf(sound, change) : undefined;
  if (name === undefined) return change;
  const { remedy: theirs = [] } = change;
  if (!sound.packages.some((each) => each.package!.prefix === name)) {
    const first = `If it came from a package "${name}" that the project no longer imports, import that again.`;
    return { ...change, remedy: [first, ...theirs] };
  }
  const remedy = [
    `This comes from the package "${name}". Go back to the version that you had, and tell its authors:`,
    `  ${theirs[0]}`,
    ...theirs.slice(1).filter((line) => line.endsWith(" reflectory.config.json.")),
    ACCEPT,
  ];
  return { ...change, remedy };
}
