import type fc from "fast-check";
import type { Schema } from "../description.js";
import { rolled } from "../dice.js";
import type { Edit, Intent } from "./edit.js";
import { Family } from "./family.js";
import { RISKY_EDITS } from "./risky-edits.js";
import { MIGRATIONS, SAFE_EDITS } from "./safe-edits.js";

/** The edits between two locks. */
export interface Round {
  edits: string[];
  /** Whether all of them are safe, or come with their migration. */
  careful: boolean;
  intent: Intent;
}

/** A family at three locks in a row. Its ids start with `prefix`. */
export interface History {
  prefix: string;
  schemas: Schema[];
  rounds: Round[];
}

const CAREFUL = { ...SAFE_EDITS, ...MIGRATIONS };

/** Edits that need an earlier one, which chance would seldom put before them. */
const SEQUELS = ["forget a was", "forget what was retired", "retire only a field's last name"];

function edit(family: Family, careful: boolean, last: boolean): Round {
  const { dice } = family;
  const round: Round = {
    edits: [],
    careful,
    intent: { dropped: [], wrapped: [], added: [], merged: [] },
  };
  const apply = (table: Record<string, Edit>, names = Object.keys(table)) => {
    for (;;) {
      const name = dice.pick(names);
      if (table[name]!(family, round.intent) !== false) return round.edits.push(name);
      names = Object.keys(table);
    }
  };
  for (let count = careful ? 1 + dice.upTo(4) : dice.upTo(1); count > 0; count--)
    apply(careful ? CAREFUL : SAFE_EDITS);
  // Mostly one, or the refusal of one would hide a wrong pass of another.
  for (let count = careful ? 0 : 1 + Number(dice.oneIn(5)); count > 0; count--)
    apply(RISKY_EDITS, last && dice.oneIn(4) ? SEQUELS : undefined);
  return round;
}

export function histories(prefix: string): fc.Arbitrary<History> {
  return rolled((dice) => {
    const family = new Family(dice, prefix);
    const schemas = [structuredClone(family.schema)];
    const rounds = [false, true].map((last) => {
      const round = edit(family, last ? dice.oneIn(4) : dice.oneIn(2), last);
      schemas.push(structuredClone(family.schema));
      return round;
    });
    return { prefix, schemas, rounds };
  });
}
