/** The text of a document whose root is the first of its rows. The tests and the benchmark share it. */
export function documentText(document, objects) {
  const root = { $ref: objects[0].$id };
  return JSON.stringify({
    reflectory: 1,
    document,
    profile: "authoring",
    types: {},
    root,
    objects,
  });
}
