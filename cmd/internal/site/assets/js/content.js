// Copy buttons on code, and tables that fit a narrow screen.

/**
 * Adds a copy button to each piece of code in a part of the page.
 * @param {ParentNode} parent
 */
function addCopyButtons(parent) {
  for (const box of findAll(parent, ".snippet:not(.output), .card.code, .command")) {
    const button = create("button", "copy", document.body.dataset.copy ?? "");
    button.ariaLive = "polite";
    (box.querySelector("figcaption") ?? box).append(button);
  }
}

document.addEventListener("click", async (event) => {
  const button = closest(event.target, "button.copy");
  const code = closest(button, ".snippet, .card, .command")?.querySelector("code");
  if (!button || !code) return;
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
  } catch {
    // Browsers allow no clipboard on a plain http host. Select the code, ready for Ctrl-C.
    getSelection()?.selectAllChildren(code);
    return;
  }
  button.textContent = document.body.dataset.copied ?? "";
  setTimeout(() => {
    button.textContent = document.body.dataset.copy ?? "";
  }, 1500);
});

/** The width in pixels that a column of sentences needs. */
const minColumnWidth = 125;

/** Shows each table that is too wide as a list of records, with one cell on each line. */
function fitTables() {
  const tables = findAll(document, ".table");
  for (const table of tables) table.classList.remove("stacked");
  const tooWide = tables.filter((table) => {
    const columns = table.querySelectorAll("thead tr > *").length;
    const hasSentences = findAll(table, "td").some((cell) => cell.textContent.length > 40);
    const isCramped = hasSentences && table.clientWidth < columns * minColumnWidth;
    return isCramped || table.scrollWidth > table.clientWidth + 1;
  });
  for (const table of tooWide) table.classList.add("stacked");
}

// A phone fires "resize" while it scrolls, when only the height has changed.
let fittedWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth === fittedWidth) return;
  fittedWidth = innerWidth;
  fitTables();
});

addCopyButtons(document);
fitTables();
