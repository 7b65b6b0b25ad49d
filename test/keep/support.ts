import { createSession } from "../../generator/internal.js";
import { keepChanges } from "../../project/keep/index.js";

/** Keeps lists of changes in this process, with one session as a dev server has. */
export function keeperOf(project) {
  const session = createSession({ cwd: project.root });
  return async (changes) => {
    const { sound, diagnostics } = await session.analyse();
    if (!sound) throw new Error(JSON.stringify(diagnostics, null, 2));
    return keepChanges(session, sound, changes);
  };
}

export const KINDS = `
export enum Team { Red, Blue, "Sea green" }
export enum Need { Air = 1, Food = 2, Rest = 4 }
export const Weapon = { Bow: "bow", Axe: "axe" } as const;
export type Weapon = (typeof Weapon)[keyof typeof Weapon];
export const Layer = { None: 0, Wall: 1, Water: 2, Foe: 4 } as const;
export type Effect = { kind: "heal"; amount: number } | { kind: "join"; team: Team; note?: string };
`;
