/** All that `roots` lead to, each after its parts unless a cycle forbids that. A long chain needs no recursion. */
export function postOrder<Item>(roots: Iterable<Item>, partsOf: (item: Item) => Item[]): Item[] {
  const order: Item[] = [];
  const met = new Set<Item>();
  const open: Item[] = [];
  const left: Iterator<Item>[] = [roots[Symbol.iterator]()];
  while (left.length > 0) {
    const next = left.at(-1)!.next();
    if (next.done) {
      left.pop();
      if (open.length > 0) order.push(open.pop()!);
    } else if (!met.has(next.value)) {
      met.add(next.value);
      open.push(next.value);
      left.push(partsOf(next.value).values());
    }
  }
  return order;
}
