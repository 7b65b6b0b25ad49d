// Makes the project's compiler take the markers at no cost: by the Vite plugin, or by the older dialect.
import path from "node:path";
import { isWithin } from "../../generator/internal.js";
import { readCompilerConfigs } from "../../generator/scan/internal.js";
import type { Plan } from "./plan.js";
import { isTypeScript } from "./sources.js";
import { addPlugin, findViteConfigs } from "./vite.js";

/** Whether a source has decorators that are not ours, which a change of dialect could break. */
function hasOtherDecorators(text: string): boolean {
  const ours = /import\s*\{([^}]*)\}\s*from\s*["']reflectory["']/.exec(text)?.[1]?.split(/[\s,]+/);
  const names = [...text.matchAll(/^\s*(?:export\s+)?@([\w$]+)/gm)].map(([, name]) => name!);
  return names.some((name) => !ours?.includes(name));
}

/**
 * `tsconfig` holds the game's compiler options, and is absent where comments do the marking.
 * `call` makes the Vite plugin.
 */
export function setUpDecorators(
  plan: Plan,
  tsconfig: string | undefined,
  out: string,
  call?: string,
): void {
  const viteConfigs = findViteConfigs(plan);
  if (viteConfigs.length > 0) return addPlugin(plan, viteConfigs, call);
  if (!tsconfig) return;

  const read = (file: string): string | undefined => plan.read(file);
  const [config] = readCompilerConfigs(path.resolve(plan.root, tsconfig), read);
  if (config!.options.experimentalDecorators !== undefined) return;
  const other = [...config!.sources, ...plan.found.sources.filter(isTypeScript)].find(
    (file) => !isWithin(out, file) && hasOtherDecorators(plan.read(file) ?? ""),
  );
  if (other) {
    const name = plan.nameOf(other);
    plan.advice.push(
      `${name} has other decorators, so their dialect is left as it is. The markers work in both.`,
    );
    return;
  }
  const what = "set experimentalDecorators, since standard decorators are compiled to slow code";
  plan.setJson(tsconfig, ["compilerOptions", "experimentalDecorators"], true, what);
}
