// Only the bindings of a render stage that declares ports import this.
import type { InputPort, OutputPort } from "../options.js";
import type { ClassBinding } from "./binding.js";

/** A stage's ports by name. A side that is left out has `frame` alone. */
export interface Ports {
  inputs?: Record<string, InputPort>;
  outputs?: Record<string, OutputPort>;
}

/** Gives the binding of a `@renderMethod` or `@postProcess` class its ports. */
export function withPorts(binding: ClassBinding, ports: Ports): ClassBinding {
  return Object.assign(binding, { ports });
}

export function portsOf(binding: ClassBinding | undefined): Required<Ports> {
  const { ports } = (binding ?? {}) as { ports?: Ports };
  return { inputs: { frame: {} }, outputs: { frame: {} }, ...ports };
}
