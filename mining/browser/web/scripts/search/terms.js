// From words to the terms that are indexed, so that forms and spellings of a word are one.

import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  "a an and are as at be by for from in into is it its of on or that the their to with".split(" "),
);
const AMERICAN = [
  [/(?<=\w{3})our(?=s?$|ed|ing|less|ful|hood)/, "or"],
  [/(?<=cen|me)tr(?=e[ds]?$|ing$)e?/, "tere"],
  [/(?<=\w{3}[iy])s(?=e[ds]?$|ing$|ation)/, "z"],
  [/^grey/, "gray"],
];
const SYNONYMS = new Map(
  ["region area space", "hole cavity", "mirror reflect flip", "largest biggest", "border boundary"]
    .map((words) => words.split(" ").map(stemmer))
    .flatMap((stems) => stems.map((stem) => [stem, stems[0]])),
);
const terms = new Map();

export const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Return a word's term, or `null` for one too common to tell anything. */
export function termOf(word) {
  if (!terms.has(word)) {
    const spelled = AMERICAN.reduce((text, [from, to]) => text.replace(from, to), word);
    const stem = stemmer(spelled);
    terms.set(word, STOP_WORDS.has(word) ? null : (SYNONYMS.get(stem) ?? stem));
  }
  return terms.get(word);
}

export const termsOf = (text) => wordsOf(text).map(termOf).filter(Boolean);
