// A quick proof that a file on the disk is rendered code with a formatter's usual changes. It knows
// only changes that cannot alter the code, so for any other it says no, and a slower way decides.

/** A comment, a string, a word or number, an operator, or one other character. */
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*'|\d[\w.]*|[\p{ID_Continue}$]+|[-+*%&|^~!?=<>.]+|[^]/uy;

const ENDS_VALUE = /^[\p{ID_Continue}$"')\]}]/u;
const STARTS_STATEMENT = /^(?:\}|\/\/|\/\*|(?!(?:as|in|instanceof|satisfies)$)[a-z]|$)/;
/** A line may be broken after the first of these and before the second. After `return`, it may not. */
const BREAK_AFTER = /^(?:[([{,;:=?]|=>|&&|\|\||\?\?)$/;
const BREAK_BEFORE = /^[)\]}.?:]$/;
const KEYWORD = /^(?:if|for|while|switch|return|throw|typeof|void|in|of|as|new|else|yield|await)$/;

class Tokens {
  token = "";
  /** Whether a line ends between the token and the one before. */
  startsLine = false;
  #at = 0;

  constructor(private readonly text: string) {
    this.advance();
  }

  advance(): void {
    const { text } = this;
    let at = this.#at;
    this.startsLine = false;
    for (
      let code;
      (code = text.charCodeAt(at)) === 32 || code === 9 || code === 10 || code === 13;
      at++
    ) {
      this.startsLine ||= code === 10 || code === 13;
    }
    TOKEN.lastIndex = at;
    this.#at = TOKEN.test(text) ? TOKEN.lastIndex : at;
    this.token = text.slice(at, this.#at);
  }
}

/**
 * Whether `written` differs from `rendered` only in white space, quotes, trailing commas and the
 * semicolons that end lines. `rendered` is from our templates, which end each statement with one.
 */
export function hasSameTokens(rendered: string, written: string): boolean {
  const [ours, theirs] = [new Tokens(rendered), new Tokens(written)];
  /** For each open bracket, the token before it. */
  const openers: string[] = [];
  let [last, lastClosed] = ["", ""];
  while (ours.token !== "" || theirs.token !== "") {
    const { token } = ours;
    if (token === theirs.token || isRequoted(token, theirs.token)) {
      // In a template literal or a regular expression, white space counts.
      if (token === "`" || token === "/") return false;
      if (theirs.startsLine && !ours.startsLine && last !== "") {
        const endsCondition = last === ")" && lastClosed === "if";
        if (!endsCondition && !BREAK_AFTER.test(last) && !BREAK_BEFORE.test(token)) return false;
      }
      if (token === "(" || token === "[" || token === "{") openers.push(last);
      else if (token === ")" || token === "]" || token === "}") lastClosed = openers.pop() ?? "";
      last = token;
      ours.advance();
      theirs.advance();
    } else if (token === "," || theirs.token === ",") {
      (token === "," ? ours : theirs).advance();
      if (ours.token !== theirs.token || !ENDS_VALUE.test(last)) return false;
      if (!mayEndWithComma(ours.token, openers.at(-1) ?? "")) return false;
    } else if (token === ";" && (theirs.startsLine || theirs.token === "")) {
      if (openers.at(-1) === "for" || !STARTS_STATEMENT.test(theirs.token)) return false;
      last = token;
      ours.advance();
    } else return false;
  }
  return true;
}

function isRequoted(ours: string, theirs: string): boolean {
  return ours[0] === '"' && theirs.length > 1 && theirs === `'${ours.slice(1, -1)}'`;
}

/** Arguments, an array and an object may. An index and an expression in parentheses may not. */
function mayEndWithComma(closer: string, beforeOpener: string): boolean {
  if (closer === "}") return ![")", "=>", "else"].includes(beforeOpener);
  const followsValue = ENDS_VALUE.test(beforeOpener);
  return closer === ")"
    ? followsValue && !KEYWORD.test(beforeOpener)
    : closer === "]" && !followsValue;
}
