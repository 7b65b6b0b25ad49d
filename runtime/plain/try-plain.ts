import type { Registry } from "../bindings/registry.js";
import type { DocumentData } from "../data/document.js";
import { attempt, problemAt, type Problem } from "../error.js";
import { TrialReader } from "../features/side-effects.js";
import { Builder } from "../load/builder.js";
import { readObjects, startLoading } from "../load/load-document.js";
import { STRICT, typosOf } from "./from-plain.js";
import type { PlainDocument } from "./to-document.js";

/** What a load of `document` would refuse and warn of. It builds nothing, and runs no setter or hook. */
export function tryPlain(
  registry: Registry,
  plain: PlainDocument,
  document: DocumentData,
): [problems: Problem[], warnings: Problem[]] {
  const builder = Object.assign(new Builder(registry), {
    isTrial: true,
    obstacleTo: () => undefined,
  });
  const loading = startLoading(
    registry,
    document,
    undefined,
    builder,
    (table) => new TrialReader(registry, table, builder),
  );
  const { reader } = loading;
  attempt(() => readObjects(loading, undefined));
  const warnings = reader.warnings
    .filter(({ fault }) => !STRICT.includes(fault.code))
    .map(({ path, fault }) => plain.inData(problemAt(path, fault)));
  return [[...typosOf(reader), ...reader.problems].map((each) => plain.inData(each)), warnings];
}
