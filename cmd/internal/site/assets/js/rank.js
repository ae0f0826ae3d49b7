// Finds the entries that fit a query, and puts the best first.
//
// A query may be one word, or a pasted error that is full of the reader's own
// values. So an entry need not have every word. It earns points for each term
// that it has, and a rare term earns more than a common one.

/**
 * @typedef {object} SearchEntry A section, or a row of a table. search.go writes them.
 * @property {string} lang
 * @property {string} page
 * @property {string} anchor
 * @property {string} within
 * @property {string} title
 * @property {string} text
 * @property {string[]} [names] What a row explains: a term, an error's code or its words.
 */

/** A query of more words than this was pasted, so it has no typos. */
const maxTypedWords = 8;

/** An entry fits if it has this share of the weight of the query's words... */
const minShare = 0.75;
/** ...or, however long the query is, as much weight as a few rare terms have. */
const enoughWeight = 30;

/** How much an entry in the other language counts. */
const otherLanguageFactor = 0.6;

/** A row with names explains something, so it counts for more than a mention elsewhere. */
const explanationFactor = 1.5;

class SearchIndex {
  /** @param {SearchEntry[]} entries */
  constructor(entries) {
    this.entries = entries;
    /** @type {Map<string, {entry: SearchEntry, count: number}[]>} The entries that have each term. */
    this.byTerm = new Map();
    /** @type {Map<SearchEntry, string[][]>} The words of each of an entry's names. */
    this.names = new Map();
    /** @type {Set<string>} */
    this.words = new Set();
    for (const entry of entries) this.add(entry);
    this.commonFirst = [...this.words].sort((a, b) => this.weight(a) - this.weight(b));
  }

  /** @param {SearchEntry} entry */
  add(entry) {
    const words = wordsOf(`${entry.within} ${entry.text}`);
    const titleWords = wordsOf(entry.title);
    for (const word of [...titleWords, ...words]) this.words.add(word);
    this.names.set(entry, (entry.names ?? []).map(wordsOf));

    // A long text has many terms by chance, so each mention there counts for less.
    const mention = 1 / (0.5 + words.length / 100);
    for (const term of termsOf(words)) this.count(term, entry, mention);
    for (const term of termsOf(titleWords)) this.count(term, entry, 5);
  }

  /**
   * @param {string} term
   * @param {SearchEntry} entry
   * @param {number} amount
   */
  count(term, entry, amount) {
    const uses = this.byTerm.get(term);
    const last = uses?.at(-1); // Entries are added one at a time, so only the last can be this one.
    if (!uses) this.byTerm.set(term, [{ entry, count: amount }]);
    else if (last?.entry === entry) last.count += amount;
    else uses.push({ entry, count: amount });
  }

  /**
   * Says how rare a term is: about 1 if a third of the entries have it, and 8 if none has.
   * @param {string} term
   */
  weight(term) {
    return Math.log(this.entries.length / (this.byTerm.get(term)?.length ?? 1));
  }

  /** @param {string[]} terms */
  totalWeight(terms) {
    return terms.reduce((sum, term) => sum + this.weight(term), 0);
  }

  /**
   * Returns the words of a query, with its typos corrected.
   * @param {string} query
   */
  read(query) {
    const words = wordsOf(query);
    if (words.length > maxTypedWords) return words;
    return words.map((word) => (this.words.has(word) ? word : correct(word, this.commonFirst)));
  }

  /**
   * Returns the entries that fit a query, best first.
   * @param {string} query
   * @param {string} lang the reader's
   */
  find(query, lang) {
    const words = this.read(query);
    /** @type {Map<SearchEntry, {weight: number, points: number}>} */
    const matches = new Map();
    for (const term of new Set(termsOf(words))) {
      const weight = this.weight(term);
      for (const { entry, count } of this.byTerm.get(term) ?? []) {
        const match = matches.get(entry) ?? { weight: 0, points: 0 };
        match.weight += weight;
        match.points += (weight * count) / (count + 1); // Each further mention adds less.
        matches.set(entry, match);
      }
    }

    const needed = Math.min(enoughWeight, minShare * this.totalWeight([...new Set(words)]));
    const found = [];
    for (const [entry, match] of matches) {
      const namePoints = this.namePoints(entry, words);
      if (match.weight + namePoints < needed) continue;
      let points = match.points + namePoints;
      if (entry.names?.includes(query)) points += enoughWeight; // "tools/call" and not "tool_calls"
      if (entry.names) points *= explanationFactor;
      if (entry.lang !== lang) points *= otherLanguageFactor;
      found.push({ entry, points });
    }
    return found.sort((a, b) => b.points - a.points).map(({ entry }) => entry);
  }

  /**
   * Returns the extra points of an entry whose name is the query, or is a part of it.
   * @param {SearchEntry} entry
   * @param {string[]} words
   */
  namePoints(entry, words) {
    const names = this.names.get(entry) ?? [];
    if (names.length === 0) return 0;
    const joined = words.join("");
    if (names.some((name) => name.join("") === joined)) return enoughWeight;
    if (names.some((name) => isChineseTypo(joined, name.join("")))) return enoughWeight / 2;

    // An error's code counts anywhere. A term such as "server" must be half of the query or more.
    const shortest = entry.page === "manual/glossary" ? words.length / 2 : 1;
    const spaced = ` ${words.join(" ")} `;
    const quoted = names.filter(
      (name) => name.length >= shortest && spaced.includes(` ${name.join(" ")} `),
    );
    return Math.max(0, ...quoted.map((name) => this.totalWeight(termsOf(name))));
  }
}
