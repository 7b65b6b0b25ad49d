/** What is wrong, apart from where: a code and its details. It becomes words only as a string. */
export class Fault {
  readonly code: string;
  /** The fault that this one only adds words to, as "It is kept" does. Both have one code. */
  readonly cause: Fault | undefined;

  constructor(
    code: string,
    readonly details: unknown[],
    readonly wording: Wording,
  ) {
    this.cause = details[0] instanceof Fault ? details[0] : undefined;
    this.code = this.cause?.code ?? code;
  }

  toString(): string {
    const { wording } = this;
    return typeof wording === "string" ? wording : wording(...(this.details as never[]));
  }
}

type Wording = string | ((...details: never[]) => string);

export type FaultMaker<Details extends unknown[]> = { code: string } & ((
  ...details: Details
) => Fault);

type Faults<Table> = {
  readonly [Code in keyof Table]: Table[Code] extends (...details: infer Details) => string
    ? FaultMaker<Details>
    : Fault;
};

/**
 * Makes the faults of one area from its sentences. Each key is a code, so no code can lack its words,
 * and a sentence's parameters are its details. A first detail that is a `Fault` is the `cause`.
 * Users read the codes, so never rename one.
 * @example
 * const faults = defineFaults({ noScene: (name: string) => `There is no scene ${name}` });
 * refuse([row, "next"], faults.noScene("cellar"));
 */
export function defineFaults<Table extends Record<string, Wording>>(table: Table): Faults<Table> {
  const entries = Object.entries(table).map(([code, wording]) => {
    const make = (...details: unknown[]): Fault => new Fault(code, details, wording);
    return [code, typeof wording === "string" ? make() : Object.assign(make, { code })];
  });
  return Object.fromEntries(entries) as Faults<Table>;
}
