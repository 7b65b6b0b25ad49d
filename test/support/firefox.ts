// Stock Firefox through Playwright. Its support for WebDriver BiDi is not finished, so this file
// reaches the protocol's session through what is private to the version in the lock file.
import type { Browser, Page } from "playwright-core";
import { oncePerWorker } from "./shared.js";

/** Set by `test/consumers/vitest.config.ts`, which runs some of the browser tests a second time. */
export const isFirefox = process.env.REFLECTORY_BROWSER === "firefox";

const inner = (object: Browser | Page) => object["_connection"].toImpl(object);

/** The worker's Firefox. Close your own contexts, and not the browser. */
export function sharedFirefox(): Promise<Browser> {
  return oncePerWorker("firefox", async () => {
    // As in `sharedBrowser`.
    process.once("SIGTERM", () => process.emit("exit", 0));
    const { launchFirefox } = await import("../../scripts/browser.js");
    const browser = await launchFirefox({
      handleSIGTERM: false,
      // Asking for one would breach the pages' security policy.
      firefoxUserPrefs: { "browser.chrome.site_icons": false },
    });
    // Playwright sets a colour scheme in every context, by a command that Firefox 153 lacks.
    const session = Object.getPrototypeOf(inner(browser)["_browserSession"]);
    const { send } = session;
    session.send = async function (method: string, parameters: object) {
      if (method !== "emulation.setMediaFeaturesOverride")
        return send.call(this, method, parameters);
    };
    return browser;
  });
}

/** Performs BiDi's pointer actions with a finger. Playwright's own `tap` does nothing in Firefox. */
export async function touchInFirefox(page: Page, actions: object[]): Promise<void> {
  const session = inner(page).delegate["_session"];
  const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
  await session.send("input.performActions", { context: session.sessionId, actions: [finger] });
}
