// Searches both languages, in the browser. search.go writes the index.

/**
 * @typedef {object} SearchEntry A section, or a row of a table.
 * @property {string} lang
 * @property {string} page
 * @property {string} anchor
 * @property {string} within
 * @property {string} title
 * @property {string} text
 * @property {boolean} [isRow]
 */

const maxResults = 30;
const searchDialog = /** @type {HTMLDialogElement} */ (findOne(document, "dialog.search"));
const searchInput = /** @type {HTMLInputElement} */ (findOne(searchDialog, "input"));
const searchStatus = findOne(searchDialog, "[role=status]");
const searchResults = findOne(searchDialog, "ul");
const { root: siteRoot = "", view: siteView = "" } = document.body.dataset;

/** @type {Promise<SearchEntry[]> | null} */
let indexLoading = null;

/** Loads the index on first use. It is empty if it could not be loaded. */
function loadIndex() {
  indexLoading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `${siteRoot}assets/search-index.js`;
    script.onload = () => resolve(Reflect.get(window, "searchIndex"));
    script.onerror = () => {
      indexLoading = null; // Try again next time.
      resolve([]);
    };
    document.head.append(script);
  });
  return indexLoading;
}

/**
 * Counts how often a word occurs in a text, up to three times.
 * @param {string} text
 * @param {string} word
 */
function countUpToThree(text, word) {
  return text.split(word, 4).length - 1;
}

/**
 * Says how well an entry matches. It is 0 unless the entry has every word.
 * @param {SearchEntry} entry
 * @param {string[]} words
 */
function score(entry, words) {
  const title = entry.title.toLowerCase();
  const text = entry.text.toLowerCase();
  const within = entry.within.toLowerCase();
  let points = 0;
  for (const word of words) {
    if (title.includes(word)) points += entry.isRow ? 8 : 12;
    else if (!text.includes(word) && !within.includes(word)) return 0;
    points += countUpToThree(text, word);
    if (within.includes(word) && points > 0) points += 1;
  }
  if (points === 0) return 0;

  // An entry that is about exactly this comes first: a term, a flag or an error code.
  const query = words.join(" ");
  const names = [title, ...(entry.isRow ? text.split(/ · |, |、/) : [])];
  const isExact = names.some((name) => name === query || name === `-${query}`);
  const isReference = entry.page === "manual/glossary" || entry.page === "manual/errors";
  if (isExact) points += isReference ? 40 : 10;
  if (words.length > 1 && `${title} ${text}`.includes(query)) points += 6;
  return points;
}

/**
 * Returns the matching entries, best first, with the page's own language before the other.
 * @param {SearchEntry[]} index
 * @param {string[]} words
 */
function rank(index, words) {
  const matches = index
    .map((entry) => ({ entry, points: score(entry, words) }))
    .filter((match) => match.points > 0);
  const isOwn = (/** @type {SearchEntry} */ entry) =>
    Number(entry.lang === document.documentElement.lang);
  matches.sort((a, b) => isOwn(b.entry) - isOwn(a.entry) || b.points - a.points);
  return matches.map((match) => match.entry);
}

/**
 * Returns text as nodes, with each of the words marked.
 * @param {string} text
 * @param {string[]} words
 */
function markWords(text, words) {
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Splitting on a group puts the matches at the odd positions.
  const pieces = text.split(new RegExp(`(${escaped.join("|")})`, "i"));
  return pieces.map((piece, i) => (i % 2 === 1 ? create("mark", "", piece) : piece));
}

/**
 * Returns the part of a text around the first of the words that it has.
 * @param {string} text
 * @param {string[]} words
 */
function excerpt(text, words) {
  const positions = words.map((word) => text.toLowerCase().indexOf(word));
  const first = positions.find((position) => position >= 0) ?? 0;
  const start = first < 60 ? 0 : first - 30;
  return (start > 0 ? "…" : "") + text.slice(start, start + 220);
}

/**
 * @param {SearchEntry} entry
 * @param {string[]} words
 */
function resultItem(entry, words) {
  const link = create(
    "a",
    "",
    create("small", "", entry.within),
    create("b", "", ...markWords(entry.title, words)),
    create("span", "", ...markWords(excerpt(entry.text, words), words)),
  );
  // The view with both languages puts "zh-" before each Chinese id.
  const view = siteView === "both" ? "both" : entry.lang;
  const prefix = view === "both" && entry.lang !== "en" ? `${entry.lang}-` : "";
  link.setAttribute("href", `${siteRoot}${view}/${entry.page}.html#${prefix}${entry.anchor}`);
  link.lang = entry.lang;
  return create("li", "", link);
}

async function search() {
  const index = await loadIndex();
  // NFKC turns the full-width letters and digits of a Chinese keyboard into plain ones.
  const query = searchInput.value.normalize("NFKC").toLowerCase().trim();
  let words = query.split(/\s+/);
  let entries = query ? rank(index, words) : [];
  if (query && entries.length === 0) {
    // Chinese has no spaces, and a pasted error has punctuation. Look for their separate words.
    const segments = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(query)];
    words = segments.filter((segment) => segment.isWordLike).map((segment) => segment.segment);
    entries = rank(index, words);
  }
  const items = entries.slice(0, maxResults).map((entry) => resultItem(entry, words));
  searchResults.replaceChildren(...items);
  searchResults.scrollTop = 0;

  const { found = "", none = "", offline = "" } = searchStatus.dataset;
  if (index.length === 0) searchStatus.textContent = offline;
  else if (!query) searchStatus.textContent = "";
  else if (entries.length === 0) searchStatus.textContent = none;
  else searchStatus.textContent = found.replaceAll("{count}", String(entries.length));
}

function openSearch() {
  searchDialog.showModal();
  searchInput.select();
  loadIndex();
}

for (const button of findAll(document, ".open-search")) {
  button.addEventListener("click", openSearch);
}

document.addEventListener("keydown", (event) => {
  const isSlash = event.key === "/" && !isTypingOrShortcut(event);
  const isControlK = event.key === "k" && (event.ctrlKey || event.metaKey);
  if (!isSlash && !isControlK) return;
  event.preventDefault();
  openSearch();
});

searchInput.addEventListener("input", search);

searchDialog.addEventListener("keydown", (event) => {
  if (event.isComposing) return; // The key belongs to a Chinese input method.
  const stops = [searchInput, ...findAll(searchResults, "a")];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by) {
    event.preventDefault();
    stops[stops.findIndex((stop) => stop.matches(":focus")) + by]?.focus();
  } else if (event.key === "Enter" && event.target === searchInput) {
    event.preventDefault();
    stops[1]?.click();
  } else if (event.key === "Escape") {
    searchDialog.close();
  }
});

// A click on the dialog itself is a click outside its content.
searchDialog.addEventListener("click", (event) => {
  if (event.target === searchDialog || closest(event.target, "a")) searchDialog.close();
});
