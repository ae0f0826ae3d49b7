// Cuts a text into the terms that a search compares, and corrects typos.

/** A word is a run of letters and digits. Chinese has no spaces, so each character is a word. */
const wordPattern = /[a-z0-9]+|\p{Script=Han}/gu;

/** Words that say nothing about the subject, such as those that make a question. */
const fillers =
  /\b(a|an|and|are|can|do|does|how|i|in|is|it|my|of|on|the|to|what|when|why)\b|怎么|如何|为什么|什么|[是的吗]/g;

/**
 * Returns the words of a text, in lower case, without fillers and without the "s" of a plural.
 * @param {string} text
 */
function wordsOf(text) {
  // NFKC turns the full-width letters and digits of a Chinese keyboard into plain ones.
  const plain = text.normalize("NFKC").toLowerCase().replaceAll("_", " ");
  // A flag's dashes become a word, so that "--env" prefers the flag to "go env".
  const withFlags = plain.replace(/--(?=[a-z])/g, " flag ");
  const words = withFlags.replace(fillers, " ").match(wordPattern) ?? [];
  return words.map((word) => (word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word));
}

/**
 * Returns each word, and each pair of neighbours joined together. The pairs favour
 * a text that has the words in the same order. They also make "input schema",
 * "input_schema" and "inputSchema" find each other.
 * @param {string[]} words
 */
function termsOf(words) {
  const pairs = words.slice(1).map((word, i) => words[i] + word);
  return [...words, ...pairs];
}

/**
 * Reports whether two words differ by one letter that is extra, missing, wrong,
 * or swapped with the next.
 * @param {string} a
 * @param {string} b
 */
function isOneSlipApart(a, b) {
  if (Math.abs(a.length - b.length) > 1) return false;
  let i = 0; // the first place where they differ
  while (i < a.length && a[i] === b[i]) i++;
  const isExtra = a.slice(i + 1) === b.slice(i);
  const isMissing = a.slice(i) === b.slice(i + 1);
  const isWrong = a.slice(i + 1) === b.slice(i + 1);
  const isSwapped = a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2);
  return isExtra || isMissing || isWrong || isSwapped;
}

/**
 * Reports whether a query is a Chinese name with one wrong character, as an input
 * method gives for the same sound. With only two characters, that is another word.
 * @param {string} query
 * @param {string} name
 */
function isChineseTypo(query, name) {
  const isChinese = /^\p{Script=Han}{3,}$/u.test(query);
  return isChinese && query.length === name.length && isOneSlipApart(query, name);
}

/**
 * Returns the known word that the reader probably meant by an unknown one: a word
 * that starts with it, or else one that is a slip away. Failing that, it returns the word.
 * @param {string} word
 * @param {string[]} knownWords the most common first
 */
function correct(word, knownWords) {
  const completed = knownWords.find((known) => known.startsWith(word));
  // A number that is one digit off is another number, and so it is with a short word.
  const mayBeTypo = word.length >= 4 && /^[a-z]/.test(word);
  if (completed || !mayBeTypo) return completed ?? word;
  return knownWords.find((known) => isOneSlipApart(word, known)) ?? word;
}
