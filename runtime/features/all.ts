import type { Binding } from "../bindings/binding.js";
import { Registry, type RegistrySpec } from "../bindings/registry.js";
import { untraced } from "../setters/classes.js";
import { bigintSupport } from "./bigint.js";
import { dateSupport } from "./date.js";
import { float32Support } from "./float32.js";
import { inlineSupport } from "./inline.js";
import { mapSupport } from "./map.js";
import { migrationSupport } from "./migrations.js";
import { objectSupport } from "./object.js";
import { recordSupport } from "./record.js";
import { setSupport } from "./set.js";
import { sideEffectSupport } from "./side-effects.js";
import { tupleSupport } from "./tuple.js";
import { typedArraySupport } from "./typed-array.js";
import { unionSupport } from "./union.js";

/** For bindings that do not say what they need. */
export function supportAll(): void {
  bigintSupport();
  dateSupport();
  float32Support();
  inlineSupport();
  mapSupport();
  migrationSupport();
  objectSupport();
  recordSupport();
  setSupport();
  sideEffectSupport();
  tupleSupport();
  typedArraySupport();
  unionSupport();
}

/** What the indexes of contracts 1 and 2 call. */
export function createRegistry(spec: RegistrySpec): Registry {
  supportAll();
  const bindings = (): Binding[] => spec.bindings().map((each) => untraced.add(each) && each);
  return new Registry({ ...spec, bindings });
}
