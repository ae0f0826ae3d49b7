// Made by protocols docs.
//
// The pages are whole without this file. It adds stepping through a diagram,
// and shows a live answer in place. Its listeners sit on the document, so they
// serve a scene that arrives later too.

document.documentElement.classList.add("scripted");

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * Marks a scene's arrow and its frame as the current ones.
 * @param {Element} play
 * @param {number} index
 */
function choose(play, index) {
  for (const selector of [".arrow", ".frame"]) {
    play.querySelectorAll(selector).forEach((element, i) => {
      element.setAttribute("aria-current", String(i === index));
    });
  }
}

/**
 * Chooses an arrow, and brings its frame into view.
 * @param {Element} play
 * @param {number} index
 */
function show(play, index) {
  const arrow = play.querySelectorAll(".arrow")[index];
  if (!(arrow instanceof SVGElement)) return;
  choose(play, index);
  arrow.focus({ preventScroll: true });
  const box = play.querySelector(".scroll");
  const top = arrow.querySelector("svg")?.y.baseVal.value ?? 0;
  box?.scrollTo({ top: top - box.clientHeight / 2 });
  play.querySelectorAll(".frame")[index].scrollIntoView({ block: "nearest" });
}

/**
 * @param {Element} play
 * @param {number} by
 */
function step(play, by) {
  const arrows = [...play.querySelectorAll(".arrow")];
  show(play, arrows.findIndex((arrow) => arrow.matches("[aria-current=true]")) + by);
}

/** Returns the scene across the middle of the window, the focused one first. */
function playInView() {
  const plays = [closest(document.activeElement, ".play"), ...document.querySelectorAll(".play")];
  return plays.find((play, i) => {
    const box = play?.getBoundingClientRect();
    const slack = i === 0 ? innerHeight / 2 : innerHeight / 6;
    return box && box.top < innerHeight / 2 + slack && box.bottom > innerHeight / 2 - slack;
  });
}

document.addEventListener("click", (event) => {
  if (closest(event.target, ".contents a")) {
    const menu = document.querySelector(".pages");
    if (menu instanceof HTMLElement) menu.togglePopover(false);
  }
  const play = closest(event.target, ".play");
  const chosen = closest(event.target, ".arrow, .frame, [data-by]");
  if (!play || !chosen) return;
  if (chosen.matches(".arrow")) {
    event.preventDefault();
    show(play, [...play.querySelectorAll(".arrow")].indexOf(chosen));
  } else if (chosen.matches(".frame")) {
    choose(play, [...play.querySelectorAll(".frame")].indexOf(chosen));
  } else {
    step(play, Number(chosen.getAttribute("data-by")));
  }
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const play = by && !modified && !closest(event.target, "input, pre") && playInView();
  if (!play) return;
  event.preventDefault();
  step(play, by);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.matches(".ask")) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  const said = await ask(form).catch(() => form.dataset.offline ?? "");
  form.querySelector("output")?.replaceChildren(said);
  form.ariaBusy = "false";
  if (form.getBoundingClientRect().top > innerHeight / 2) form.scrollIntoView();
});

/**
 * Plays the form's question, swaps the scene for the result, and returns what to say.
 * @param {HTMLFormElement} form
 */
async function ask(form) {
  const body = new URLSearchParams(
    [...form.querySelectorAll("input")].map((i) => [i.name, i.value]),
  );
  const response = await fetch(form.action, { method: "POST", body });
  const text = await response.text();
  if (!response.ok) return text;
  // The server has escaped the question and every reply.
  const play = new DOMParser().parseFromString(text, "text/html").querySelector(".play");
  if (!play) return "";
  play.classList.add("fresh");
  form.parentElement?.querySelector(".play")?.replaceWith(play);
  return play.querySelector(".outcome")?.textContent ?? "";
}
