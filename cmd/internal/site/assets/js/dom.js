// Small helpers for the other scripts. A browser gets all of them as one file,
// because a page that is opened from disk cannot import modules.

document.documentElement.classList.add("scripted");

/**
 * Returns the nearest element around an event's target that matches a selector.
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function closest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * Returns the first element that matches a selector, which the templates guarantee.
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement}
 */
function findOne(parent, selector) {
  const element = parent.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Makes an element. Strings among its children are text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function create(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Reports whether a key press belongs to a text field or a shortcut of the browser.
 * @param {KeyboardEvent} event
 */
function isTypingOrShortcut(event) {
  if (closest(event.target, "input, dialog")) return true;
  return event.altKey || event.ctrlKey || event.metaKey;
}

/**
 * Stores a value. It does nothing if the reader has turned storage off.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {string} value
 */
function remember(storage, key, value) {
  try {
    window[storage].setItem(key, value);
  } catch {}
}

/**
 * Returns what remember stored, or null.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function recall(storage, key) {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}
