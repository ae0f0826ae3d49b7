// Where a page has the same thing in Python and in Go, the reader can choose to
// see only one of them. The choice applies to every page.

const variantPairs = findAll(document, ".figures").filter(
  (pair) => pair.querySelector("[data-variant=python]") && pair.querySelector("[data-variant=go]"),
);

/** @param {string} variant "python", "go" or "both" */
function showVariant(variant) {
  for (const pair of variantPairs) pair.dataset.show = variant;
  for (const button of findAll(document, ".variants button")) {
    button.ariaPressed = String(button.dataset.variant === variant);
  }
}

/**
 * @param {string} variant
 * @param {string} label
 */
function variantButton(variant, label) {
  const button = create("button", "", label);
  button.dataset.variant = variant;
  button.addEventListener("click", () => {
    // The pairs further up change their height. Keep this button under the pointer.
    const top = button.getBoundingClientRect().top;
    showVariant(variant);
    scrollBy(0, button.getBoundingClientRect().top - top);
    remember("localStorage", "variant", variant);
  });
  return button;
}

for (const pair of variantPairs) {
  const buttons = [
    variantButton("python", "Python"),
    variantButton("go", "Go"),
    variantButton("both", document.body.dataset.bothVariants ?? ""),
  ];
  pair.before(create("div", "variants", ...buttons));
}
showVariant(recall("localStorage", "variant") ?? "both");
