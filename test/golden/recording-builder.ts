import type { ClassWidgets, RowOptions, Rows, WidgetBuilder } from "../../runtime/widgets.js";

export interface Row extends RowOptions<unknown> {
  key: string;
  /** The calls that built the widget, as text: `list(int)`. */
  shows?: string;
  press?: (self: unknown) => unknown;
}

/** A builder that draws nothing. An object type that contains itself shows as `...` the second time. */
export function recordingBuilder(open: Rows[] = []): WidgetBuilder<unknown, string, Row> {
  const named =
    (name: string) =>
    (...parts: unknown[]) =>
      parts.length > 0 ? `${name}(${parts.join(", ")})` : name;
  const object = (rows: Rows) => {
    if (open.includes(rows)) return "...";
    const inner = rows(recordingBuilder([...open, rows])) as Row[];
    const text = inner.map(
      (row) => `${row.savedAs ?? row.key}${row.absent ? "?" : ""}: ${row.shows}`,
    );
    return `{${text.join(", ")}}`;
  };
  return {
    field: (key, shows, options) => ({ key, shows, ...options }),
    button: (key, press, options) => ({ key, press, ...options }),
    boolean: named("boolean"),
    string: named("string"),
    number: named("number"),
    int: named("int"),
    float32: named("float32"),
    bigint: named("bigint"),
    date: named("date"),
    asset: named("asset"),
    choice: named("choice"),
    optional: named("optional"),
    nullable: named("nullable"),
    list: named("list"),
    set: named("set"),
    typedArray: named("typedArray"),
    map: named("map"),
    record: named("record"),
    struct: named("struct"),
    reference: named("reference"),
    inline: named("inline"),
    value: named("value"),
    tuple(items, { labels, required = items.length } = {}) {
      const text = items.map(
        (item, at) => `${labels ? `${labels[at]}: ` : ""}${item}${at < required ? "" : "?"}`,
      );
      return `[${text.join(", ")}]`;
    },
    object,
    union: (tag, ...variants) => `by ${tag}: ${variants.map(object).join(" | ")}`,
  };
}

/** A class's rows, by key. */
export function rowsOf({ rows }: ClassWidgets): Record<string, Row> {
  return Object.fromEntries((rows(recordingBuilder()) as Row[]).map((row) => [row.key, row]));
}

/** What each of a class's rows shows, by key. */
export function shownBy(widgets: ClassWidgets): Record<string, string | undefined> {
  return Object.fromEntries(Object.values(rowsOf(widgets)).map((row) => [row.key, row.shows]));
}
