import { isStageKind } from "../model/model.js";
import { listLiteral, namesLiteral, type Change } from "./change.js";
import type { Pair } from "./compare-fields.js";
import type { LockedClass, LockedPorts } from "./lock.js";
import { forgottenNames, nearest, newcomers, rival, successor } from "./pairing.js";

/** A stage that states none has `frame`. */
function portsOf(type: LockedClass, side: "inputs" | "outputs"): LockedPorts {
  return type[side] ?? { frame: { kind: "color" } };
}

/** A pipeline saves its connections by the ports' names. No migration step sees those. */
export function* comparePorts({ ids, classes, name, dialect }: Pair): Iterable<Change> {
  const [before, now] = classes;
  if (!classes.every(({ kind }) => isStageKind(kind))) return;
  const [{ equals, classOptions }, type] = [dialect, ids[1]];
  // An abstract class is in no pipeline. Its subclasses have its ports in their own entries.
  const verdict = before.abstract ? "safe" : "breaking";
  for (const side of ["inputs", "outputs"] as const) {
    const [old, today] = [portsOf(before, side), portsOf(now, side)];
    const added = newcomers(old, today);
    const subject = (key: string): string => `The ${side.slice(0, -1)} \`${key}\` of \`${name}\``;
    const retired = (now.retired ?? []).flatMap((each) =>
      each.startsWith(`${side}.`) ? [each.slice(side.length + 1)] : [],
    );
    for (const [key, port] of Object.entries(old)) {
      const names = [key, ...(port.was ?? [])];
      const heir = successor(key, today);
      const free = names.filter((each) => !retired.includes(each));
      const all = [...(now.retired ?? []), ...free.map((each) => `${side}.${each}`)];
      const retire = `If its connections can go, add \`retired${equals}${listLiteral(all)}\` to the class's ${classOptions}.`;
      if (heir === undefined && free.length === 0) {
        yield { verdict: "safe", kind: "removed", type, message: `${subject(key)} is retired` };
      } else if (heir === undefined || rival(key, old, today) !== undefined) {
        const guess = nearest(
          key,
          added.filter((other) => today[other]!.kind === port.kind),
        );
        const rename = `If it was renamed${guess ? ` to \`${guess}\`` : ""}, add \`was: ${namesLiteral(names)}\` to ${guess ? "that" : "the new"} port.`;
        const merged = `\`was\` cannot merge two ports. Take ${JSON.stringify(key)} out of it.`;
        const remedy = [heir === undefined ? rename : merged, retire];
        yield { verdict, kind: "removed", type, message: `${subject(key)} is gone`, remedy };
      } else {
        const { kind, was = [] } = today[heir]!;
        if (heir !== key) {
          yield {
            verdict: "safe",
            kind: "renamed",
            type,
            message: `${subject(key)} is now \`${heir}\``,
          };
        }
        const forgotten = forgottenNames(port, heir, today, retired);
        if (forgotten.length > 0) {
          const message = `${subject(heir)} no longer answers to its former name \`${forgotten.join("`, `")}\``;
          const remedy = [
            `Older files may still use it. Write \`was: ${namesLiteral([...was, ...forgotten])}\`.`,
          ];
          yield { verdict, kind: "changed", type, message, remedy };
        }
        if (kind !== port.kind) {
          const message = `${subject(heir)} changed from "${port.kind}" to "${kind}"`;
          const remedy = [
            "Its saved connections no longer fit. Give the new port another name.",
            retire,
          ];
          yield { verdict, kind: "retyped", type, message, remedy };
        }
      }
    }
    for (const key of added) {
      const change = { kind: "added", type, message: `${subject(key)} is new` } as const;
      const remedy = ["A pipeline leaves the stage out until it is connected."];
      yield side === "inputs"
        ? { ...change, verdict: "warning", remedy }
        : { ...change, verdict: "safe" };
    }
  }
}
