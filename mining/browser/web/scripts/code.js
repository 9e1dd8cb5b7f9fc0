// Program text, highlighted.

import { palette } from "arcmine/data.js";
import { h } from "arcmine/dom.js";

const KEYWORDS =
  "and|as|assert|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|" +
  "import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield";
const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/.source,
    /(?<string>"[^"]*"|'[^']*')/.source,
    `\\b(?<keyword>${KEYWORDS})\\b`,
    `\\b(?<color>${Object.keys(palette).join("|")})\\b`,
    /\b(?<call>\w+)(?=\()/.source,
    /\b(?<literal>\d+|True|False|None)\b/.source,
  ].join("|"),
  "g",
);

export const linesOf = (source) => source.trimEnd().split(/\r\n|\r|\n/);

/** Return a block of code. */
export const codeBlock = (source) => h("div.card.code", {}, linesOf(source).map(codeLine));

/** Return a line of code that, if it wraps, hangs under its own indentation. */
export function codeLine(line) {
  const indent = line.length - line.trimStart().length;
  return h("div.line", { style: `--indent:${indent}` }, highlighted(line));
}

/** Return one line's text and tokens, in order. */
export function highlighted(line) {
  const pieces = [];
  let done = 0;
  for (const match of line.matchAll(TOKEN)) {
    const [kind, text] = Object.entries(match.groups).find(([, found]) => found);
    pieces.push(line.slice(done, match.index), token(kind, text));
    done = match.index + text.length;
  }
  return [...pieces, line.slice(done)];
}

function token(kind, text) {
  if (kind === "color") return h("span.color", { style: `--swatch:${palette[text]}` }, text);
  const field = kind === "comment" && text.match(/^(# ?)(Input|Goal|Output|Core Knowledge)(:.*)/);
  if (!field) return h(`span.${kind}`, {}, text);
  const [, hash, name, rest] = field;
  return h(
    name === "Goal" ? "span.comment.goal" : "span.comment",
    {},
    hash,
    h("b", {}, name),
    rest,
  );
}
