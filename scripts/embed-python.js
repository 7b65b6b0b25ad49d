// Copies the Python side of `reflectory/python` into a module, so that every bundle has it without a
// loader or a file to serve. With --check it only says whether that is stale.
import fs from "node:fs";

const folder = new URL("../integrations/python/library/reflectory/", import.meta.url);
const target = new URL("../integrations/python/generated/library.ts", import.meta.url);

const names = fs.readdirSync(folder).filter((name) => name.endsWith(".py"));
const entries = names.sort().map((name) => {
  const module = `reflectory.${name.slice(0, -3)}`.replace(".__init__", "");
  const source = fs.readFileSync(new URL(name, folder), "utf8");
  return `  "${module}": ${JSON.stringify(source)},\n`;
});
const text = `// Written by scripts/embed-python.js from ../library. Do not edit.
// prettier-ignore
export const LIBRARY: Record<string, string> = {
${entries.join("")}};
`;

if (!fs.existsSync(target) || fs.readFileSync(target, "utf8") !== text) {
  if (process.argv.includes("--check")) {
    process.stderr.write("The embedded Python library is out of date. Run npm run generate.\n");
    process.exit(1);
  }
  fs.mkdirSync(new URL(".", target), { recursive: true });
  fs.writeFileSync(target, text);
}
