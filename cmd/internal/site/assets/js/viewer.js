// Steps through a scene. At first a scene shows all of its steps. Once the
// reader steps, it shows one at a time, always in the same place, so that the
// buttons stay under the pointer.
//
// The listeners are on the document, so they also serve a scene that ask.js adds later.

/**
 * Returns the places where stepping stops: each frame, and each step that has no frame.
 * @param {HTMLElement} play
 */
function stopsOf(play) {
  return findAll(play, ".story li .frame, .story li:not(:has(.frame))");
}

/**
 * Shows one stop of a scene, or all of its steps if stop is null.
 * @param {HTMLElement} play
 * @param {HTMLElement | null} stop
 */
function markStop(play, stop) {
  for (const element of findAll(play, "[aria-current]")) element.removeAttribute("aria-current");
  play.classList.toggle("stepping", stop !== null);
  const stops = stopsOf(play);
  const index = stop ? stops.indexOf(stop) : -1;
  findOne(play, ".position").textContent = stop ? `${index + 1} / ${stops.length}` : "";
  play.classList.toggle("at-end", index === stops.length - 1);
  stop?.setAttribute("aria-current", "true");
  stop?.closest("li")?.setAttribute("aria-current", "true");

  // Tab reaches one arrow only, and goes on from there to the frame.
  const arrows = findAll(play, ".arrow");
  const arrow = arrows.find((other) => other.getAttribute("href") === `#${stop?.id}`);
  for (const other of arrows) other.tabIndex = other === (arrow ?? arrows[0]) ? 0 : -1;
  if (!arrow) return;
  arrow.setAttribute("aria-current", "true");
  const box = findOne(play, ".scroll");
  // Bring the arrow to the middle. On a phone, a wide diagram scrolls sideways too.
  const line = findOne(arrow, "line").getBoundingClientRect();
  const { top, left } = box.getBoundingClientRect();
  box.scrollTop += line.top - top - box.clientHeight / 2;
  box.scrollLeft += line.left + line.width / 2 - left - box.clientWidth / 2;
}

/**
 * Like markStop, and keeps the buttons at the same place in the window.
 * @param {HTMLElement} play
 * @param {HTMLElement | null} stop
 */
function showStop(play, stop) {
  const buttonsTop = findOne(play, ".stepper").getBoundingClientRect().top;
  play.style.minHeight = "";
  markStop(play, stop);
  const box = play.getBoundingClientRect();
  const target = scrollY + box.top - buttonsTop;
  // The page may now be too short to scroll that far. If so, give the scene the missing height.
  const missing = target + innerHeight - document.documentElement.scrollHeight;
  if (missing > 0) play.style.minHeight = `${box.height + missing}px`;
  scrollTo(scrollX, target);
}

/**
 * Goes one stop forwards (1) or backwards (-1).
 * @param {HTMLElement} play
 * @param {number} by
 */
function step(play, by) {
  const stops = stopsOf(play);
  const current = stops.findIndex((stop) => stop.hasAttribute("aria-current"));
  const next = Math.min(Math.max(current + by, 0), stops.length - 1);
  showStop(play, stops[next] ?? null);
}

/**
 * Scrolls the current stop into view, and moves the keyboard focus to just before it.
 * @param {HTMLElement} play
 */
function focusStop(play) {
  const arrow = findAll(play, ".arrow[aria-current]")[0];
  (arrow ?? findOne(play, "[data-by='1']")).focus({ preventScroll: true });
  const stop = stopsOf(play).find((other) => other.hasAttribute("aria-current"));
  if (stop && stop.getBoundingClientRect().bottom > innerHeight) play.scrollIntoView();
  stop?.scrollIntoView({ block: "nearest" });
}

/** Returns the scene that the arrow keys control: the focused one, or else the one in mid-window. */
function playInView() {
  const focused = closest(document.activeElement, ".play");
  const box = focused?.getBoundingClientRect();
  if (box && box.top < innerHeight && box.bottom > 0) return focused;
  return findAll(document, ".play").find((play) => {
    const { top, bottom } = play.getBoundingClientRect();
    return top < (innerHeight * 2) / 3 && bottom > innerHeight / 3;
  });
}

document.addEventListener("click", (event) => {
  const control = closest(event.target, ".arrow, .marked a, .stepper button");
  const scene = closest(control, ".scene");
  if (!control || !scene) return;
  event.preventDefault();
  const play = findOne(scene, ".play");
  const href = control.getAttribute("href");
  if (href) {
    showStop(play, document.getElementById(href.slice(1)));
    focusStop(play);
  } else if (control.dataset.by) {
    step(play, Number(control.dataset.by));
  } else {
    showStop(play, null);
    findOne(play, "[data-by='1']").focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.shiftKey || isTypingOrShortcut(event)) return;
  if (closest(event.target, "pre, .table")) return; // The keys scroll these sideways.
  const play = playInView();
  if (!play) return;
  event.preventDefault();
  step(play, by);
  focusStop(play);
});

// "toggle" does not bubble, so this listener captures it on its way down.
document.addEventListener(
  "toggle",
  (event) => closest(event.target, ".frame details[open]")?.scrollIntoView({ block: "nearest" }),
  { capture: true },
);

/**
 * Prepares a scene. The one on the home page starts at its first stop, to stay short.
 * @param {HTMLElement} play
 */
function startViewer(play) {
  markStop(play, play.closest(".hero") ? (stopsOf(play)[0] ?? null) : null);
}

for (const play of findAll(document, ".play")) startViewer(play);
