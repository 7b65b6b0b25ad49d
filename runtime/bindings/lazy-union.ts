import type { Codec, Union } from "./binding.js";
import type { Choice } from "./choice.js";
import type { Field } from "./field.js";

// A class, since engines keep its getters fast.
class LazyUnion implements Union {
  #made: Union | undefined;

  constructor(private readonly make: () => Union) {}

  get #union(): Union {
    return (this.#made ??= this.make());
  }

  get tag(): Field {
    return this.#union.tag;
  }

  get choice(): Choice {
    return this.#union.choice;
  }

  get codecs(): readonly Codec[] {
    return this.#union.codecs;
  }
}

/** A union that is made on first use, since a variant's file imports the union's and may still be loading. */
export function lazyUnion(make: () => Union): Union {
  return new LazyUnion(make);
}
