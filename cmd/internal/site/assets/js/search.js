// The search dialog. It searches both languages, in the browser: see rank.js.

const maxResults = 30;
/** How many characters of each end of a long paste are searched. A traceback's cause is at its end. */
const keptOfEachEnd = 1000;
/** The weight of a term that fewer than one entry in thirty has. */
const rareWeight = Math.log(30);
const searchDialog = /** @type {HTMLDialogElement} */ (findOne(document, "dialog.search"));
const searchInput = /** @type {HTMLInputElement} */ (findOne(searchDialog, "input"));
const searchStatus = findOne(searchDialog, "[role=status]");
const searchResults = findOne(searchDialog, "ul");
const { root: siteRoot = "", view: siteView = "" } = document.body.dataset;

/** @type {Promise<SearchIndex> | null} */
let indexLoading = null;

/** Loads the index on first use. It is empty if it could not be loaded. */
function loadIndex() {
  indexLoading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `${siteRoot}assets/search-index.js`;
    script.onload = () => resolve(new SearchIndex(Reflect.get(window, "searchIndex")));
    script.onerror = () => {
      indexLoading = null; // Try again next time.
      resolve(new SearchIndex([]));
    };
    document.head.append(script);
  });
  return indexLoading;
}

/**
 * Cuts the middle out of a long text.
 * @param {string} text
 */
function keepEnds(text) {
  if (text.length <= 2 * keptOfEachEnd) return text;
  return `${text.slice(0, keptOfEachEnd)} ${text.slice(-keptOfEachEnd)}`;
}

/**
 * Returns a pattern for what is worth marking in the results: every word that was
 * typed, but only the rare words of a paste.
 * @param {SearchIndex} index
 * @param {string[]} words
 */
function patternToMark(index, words) {
  let terms = termsOf(words);
  if (words.length > maxTypedWords) {
    terms = terms.filter((term) => term.length > 1 && index.weight(term) > rareWeight);
  }
  // A term has only letters and digits, so it needs no escaping. The longest goes first.
  const choices = [...new Set(terms)].sort((a, b) => b.length - a.length);
  const patterns = choices.map((term) => (/^\w+$/.test(term) ? `(?<![a-z])${term}s?` : term));
  return new RegExp(`(${patterns.join("|") || "$^"})`, "i");
}

/**
 * Returns text as nodes, with each match of the pattern marked.
 * @param {string} text
 * @param {RegExp} pattern
 */
function markWords(text, pattern) {
  // Splitting on a group puts the matches at the odd positions.
  return text.split(pattern).map((piece, i) => (i % 2 === 1 ? create("mark", "", piece) : piece));
}

/**
 * Returns the part of a text around the first match of the pattern.
 * @param {string} text
 * @param {RegExp} pattern
 */
function excerpt(text, pattern) {
  const first = text.search(pattern);
  if (first < 60) return text.slice(0, 220);
  return `…${text.slice(first - 30, first + 190).replace(/^\w+ /, "")}`; // Start at a whole word.
}

/**
 * @param {SearchEntry} entry
 * @param {RegExp} pattern
 */
function resultItem(entry, pattern) {
  const link = create(
    "a",
    "",
    create("small", "", entry.within),
    create("b", "", ...markWords(entry.title, pattern)),
    create("span", "", ...markWords(excerpt(entry.text, pattern), pattern)),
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
  const query = keepEnds(searchInput.value).trim();
  const entries = index.find(query, document.documentElement.lang);
  const pattern = patternToMark(index, index.read(query));
  const items = entries.slice(0, maxResults).map((entry) => resultItem(entry, pattern));
  searchResults.replaceChildren(...items);
  searchResults.scrollTop = 0;

  const { found = "", none = "", offline = "" } = searchStatus.dataset;
  if (index.entries.length === 0) searchStatus.textContent = offline;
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

// A browser takes seconds to lay out a huge text in a field, so cut a paste before it gets there.
searchInput.addEventListener("paste", (event) => {
  event.preventDefault();
  const text = keepEnds(event.clipboardData?.getData("text") ?? "").replace(/\s+/g, " ");
  const { selectionStart, selectionEnd } = searchInput;
  searchInput.setRangeText(text, selectionStart ?? 0, selectionEnd ?? 0, "end");
  search();
});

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
