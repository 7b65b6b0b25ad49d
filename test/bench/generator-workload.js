const SHARED = `import { persistent, struct } from "reflectory";

export enum Team {
  Red,
  Green,
  Blue,
}

@struct
export class Stats {
  @persistent strength = 1;
  @persistent agility = 1;
}
`;

export function classFile(index) {
  return `src/part${Math.floor(index / 100)}/unit${index}.ts`;
}

/** A class of ten documented fields, which refers to two others. `extra` is one more field's name. */
export function classSource(index, count, extra) {
  const [next, other] = [(index + 1) % count, (index * 7 + 3) % count];
  const imports = [...new Set([next, other])]
    .filter((each) => each !== index)
    .map((each) => {
      return `import type { Unit${each} } from "${classFile(each).replace(/^src(.*)ts$/, "..$1js")}";`;
    });
  return `import { component, persistent, type Int } from "reflectory";
import { Stats, Team } from "../shared.js";
${imports.join("\n")}

/** Unit number ${index}. */
@component
export class Unit${index} {
  /** How fast it moves. */
  @persistent({ min: 0, max: ${index + 10}, unit: "m/s" }) speed${index} = ${index / 4};
  /** What it can take. */
  @persistent({ min: 0 }) health: Int = ${index};
  /** What players call it. */
  @persistent title = "Unit ${index}";
  /** Whether it takes part. */
  @persistent active = true;
  /** Whose side it is on. */
  @persistent team = Team.Red;
  /** What it is good at. */
  @persistent stats = new Stats();
  /** Where it has been. */
  @persistent trail: number[] = [];
  /** What it carries. */
  @persistent stock = new Map<string, number>();
  /** Whom it follows. */
  @persistent leader: Unit${next} | null = null;
  /** Whom it fights. */
  @persistent rival: Unit${other} | null = null;
${extra ? `  @persistent ${extra} = 0;\n` : ""}}
`;
}

export function gameFiles(count) {
  const files = { "src/shared.ts": SHARED };
  for (let index = 0; index < count; index++) files[classFile(index)] = classSource(index, count);
  return files;
}
