import fc from "fast-check";

/** A builder for each limit. Given arguments, `draw` searches through all that it has ever had. */
const naturals = new Map<number, () => fc.Arbitrary<number>>();

/** Random choices that fast-check records, so that they can be replayed and shrunk. */
export class Dice {
  constructor(readonly draw: fc.GeneratorValue) {}

  /** From 0 to `max`, inclusive. */
  upTo(max: number): number {
    if (!naturals.has(max)) naturals.set(max, () => fc.nat(max));
    return this.draw(naturals.get(max)!);
  }

  /** True once in `times`. It shrinks to false. */
  oneIn(times: number): boolean {
    return this.upTo(times - 1) === times - 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.upTo(items.length - 1)]!;
  }

  /** Up to `count` items, none twice. */
  some<Item>(items: readonly Item[], count: number): Item[] {
    const left = [...items];
    const length = Math.min(count, left.length);
    return Array.from({ length }, () => left.splice(this.upTo(left.length - 1), 1)[0]!);
  }
}

/** An arbitrary of what `make` builds, for data whose later choices depend on earlier ones. */
export function rolled<Value>(make: (dice: Dice) => Value): fc.Arbitrary<Value> {
  return fc.noBias(fc.gen()).map((draw) => make(new Dice(draw)));
}
