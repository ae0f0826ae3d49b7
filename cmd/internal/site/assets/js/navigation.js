// The sidebar and the language links follow the reader down the page.

const sidebar = findOne(document, ".pages");
const sections = findAll(document, "main > section[id]");

/** How many pixels from the top of the window we suppose the reader to be looking. */
const readingLine = 140;

/** Returns the section at the top of the window, or null before the first one. */
function currentSection() {
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (atEnd) {
    // The last sections may be too short to ever reach the top.
    const target = closest(document.querySelector(":target"), "section");
    if (target && target.getBoundingClientRect().top >= 0) return target;
    return sections.at(-1) ?? null;
  }
  return sections.findLast((section) => section.getBoundingClientRect().top < readingLine) ?? null;
}

/** Table rows and lines of a source file. Each has the same id in every language. */
const placeSelector = "tr[id], .whole-file span[id]";
const places = findAll(document, placeSelector);

/** Returns the row or line that the reader was sent to, or else the one at the top of the window. */
function currentPlace() {
  const target = closest(document.querySelector(":target"), placeSelector);
  const box = target?.getBoundingClientRect();
  if (box && box.bottom > 0 && box.top < innerHeight) return target;
  return places.find((place) => {
    const { top, bottom } = place.getBoundingClientRect();
    return top < readingLine && bottom >= readingLine;
  });
}

/**
 * Scrolls the sidebar, and not the page, until one of its links is in view.
 * @param {HTMLElement} link
 */
function revealInSidebar(link) {
  const margin = 40;
  const above = sidebar.scrollTop + margin - link.offsetTop;
  const below =
    link.offsetTop + link.offsetHeight + margin - sidebar.scrollTop - sidebar.clientHeight;
  if (above > 0) sidebar.scrollTop -= above;
  else if (below > 0) sidebar.scrollTop += below;
}

/** Marks the current section in the sidebar, and points the language links at it. */
function followReader() {
  const section = currentSection();
  const heading = section?.querySelector("h2, h3");
  for (const link of findAll(sidebar, ".contents a")) {
    const isCurrent = decodeURIComponent(link.getAttribute("href") ?? "") === `#${heading?.id}`;
    if (!isCurrent) {
      link.removeAttribute("aria-current");
    } else if (!link.hasAttribute("aria-current")) {
      link.setAttribute("aria-current", "location");
      revealInSidebar(link);
    }
  }
  // Headings have other ids in each language, but sections are numbered alike.
  const place = currentPlace() ?? (scrollY > 0 ? section : null);
  for (const link of document.querySelectorAll(".views a")) {
    if (!(link instanceof HTMLAnchorElement)) continue;
    link.search = location.search;
    link.hash = place?.id ?? "";
  }
}

/** Puts the sidebar where it was on the last page, with this page's link in view. */
function restoreSidebar() {
  sidebar.scrollTop = Number(recall("sessionStorage", "sidebar"));
  for (const link of findAll(sidebar, "[aria-current=page]")) revealInSidebar(link);
}

addEventListener("pagehide", () => {
  remember("sessionStorage", "sidebar", String(sidebar.scrollTop));
});

// On a small screen the sidebar is a menu that opens over the page.
sidebar.addEventListener("toggle", () => {
  for (const link of findAll(sidebar, "[aria-current]")) revealInSidebar(link);
});
sidebar.addEventListener("click", (event) => {
  if (closest(event.target, ".contents a")) sidebar.togglePopover(false);
});

addEventListener("scroll", followReader, { passive: true });
findOne(document, ".views").addEventListener("click", followReader);
restoreSidebar();
followReader();
