// Small helpers for the page. Text goes in through textContent only, so it stays text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The data that the server put in the page with `json_script`. @param {string} id */
export function readJson(id) {
  return JSON.parse(byId(id).textContent);
}

/**
 * Whether a preference is on. The window gets a "preferences" event when one changes.
 * @param {"big-blinds" | "two-colours" | "light-theme" | "sound" | "shortcuts"} name
 */
export function prefers(name) {
  return document.documentElement.hasAttribute(`data-${name}`);
}

/**
 * @param {string} id
 * @param {(event: PointerEvent) => void} listener
 */
export function onClick(id, listener) {
  byId(id).addEventListener("click", listener);
}

/** Any other click on a link asks for a new tab or window. @param {MouseEvent} event */
export function isPlainClick({ ctrlKey, metaKey, shiftKey }) {
  return !(ctrlKey || metaKey || shiftKey);
}

/**
 * @param {Element} root
 * @param {string} name
 */
export function slot(root, name) {
  return /** @type {HTMLElement} */ (root.querySelector(`[data-slot="${name}"]`));
}

/**
 * Leaves unchanged text alone, so that a selection or a screen reader is not disturbed.
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * Like `setText`, and hides the element while there is no text.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  setText(element, text);
  element.hidden = !text;
}

/**
 * A copy of a <template>, with text put into its slots.
 * @param {string} templateId
 * @param {Record<string, string | number>} texts
 */
export function fromTemplate(templateId, texts = {}) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(templateId));
  const element = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
  for (const [name, text] of Object.entries(texts)) setText(slot(element, name), text);
  return element;
}

/** For `showEach`: draws a text in an element of this kind. @param {string} tag */
export function inElement(tag) {
  return (textContent) => Object.assign(document.createElement(tag), { textContent });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Gives `holder` a child for each item, and draws only those whose item has changed.
 * @template Item
 * @param {Element} holder
 * @param {Item[]} items
 * @param {(item: Item) => Element} draw
 * @returns {Element[]} the children that are new
 */
export function showEach(holder, items, draw) {
  while (holder.children.length > items.length) holder.lastElementChild.remove();
  return items.flatMap((item, index) => {
    const [shown, json] = [holder.children[index], JSON.stringify(item)];
    if (drawnFrom.get(shown) === json) return [];
    const drawn = draw(item);
    drawnFrom.set(drawn, json);
    if (shown) shown.replaceWith(drawn);
    else holder.append(drawn);
    return [drawn];
  });
}

/**
 * Keeps the end of a growing list in sight, unless somebody has scrolled up to read.
 * @param {HTMLElement} list
 * @param {() => void} change
 */
export function keepScrolledToEnd(list, change) {
  const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
  change();
  // Scrolling waits for the frame's other changes, so that the page is laid out only once.
  if (isAtEnd) queueMicrotask(() => list.scrollTo(0, list.scrollHeight));
}
