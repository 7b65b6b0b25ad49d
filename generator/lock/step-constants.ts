// A step that writes `Weapon.Bow` writes today's value, which a load takes for what it meant in older files.
import type { Model } from "../model/model.js";
import type { Change } from "./change.js";
import { constantsIn, entriesIn } from "./old-values.js";

/** A break for each member that a migration names, and whose value is not the one that saved data has for it. */
export function shiftedStepConstants({ classes, valueTypes }: Model): Change[] {
  const users = classes.filter(({ stepConstants }) => stepConstants);
  if (users.length === 0) return [];
  const entries = [...classes, ...valueTypes].flatMap(constantsIn).flatMap(entriesIn);
  return users.flatMap(({ id, stepConstants }) =>
    stepConstants!.flatMap(({ code, name, value }): Change[] => {
      const shifted = entries.find(
        (each) =>
          String(each.value) === String(value) &&
          [each.name, ...each.was].includes(name) &&
          ![each.name, ...each.was, ...each.oldValues.map(String)].includes(String(value)),
      );
      if (!shifted) return [];
      const [saved, old] = [shifted.name, shifted.oldValues[0]].map((each) => JSON.stringify(each));
      const message = `A migration of \`${id}\` uses \`${code}\`, whose value ${JSON.stringify(value)} does not stand for it in saved data`;
      const remedy = old
        ? `Write ${old} in its place in a step that was written for values, and ${saved} in any other.`
        : `Write ${saved} in its place.`;
      return [{ verdict: "breaking", kind: "version", type: id, message, remedy: [remedy] }];
    }),
  );
}
