import { expect, test } from "vitest";
import { shortcutKey } from "../../editor/inspector/shortcut-key.js";

test.each([
  ["US", "z", "KeyZ", "Z"],
  ["Russian", "я", "KeyZ", "Z"],
  ["Greek", "Σ", "KeyS", "S"],
  ["Arabic", "لا", "KeyB", "B"],
  ["Thai", "ั", "KeyY", "Y"],
  ["Korean", "ㅋ", "KeyZ", "Z"],
  ["German", "z", "KeyY", "Z"],
  ["Dvorak", ";", "KeyZ", ";"],
  ["Turkish F", "ğ", "KeyE", "Ğ"],
  ["Russian", "Delete", "Delete", "Delete"],
])("on the %s layout, %s at %s is %s in a shortcut", (_, key, code, name) => {
  expect(shortcutKey({ key, code } as KeyboardEvent)).toBe(name);
});

test("the accent that a Mac types with Option is its key's letter", () => {
  expect(shortcutKey({ key: "Dead", code: "KeyN", altKey: true } as KeyboardEvent)).toBe("N");
});
