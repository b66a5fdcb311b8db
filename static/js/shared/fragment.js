// A part of the page that the server draws, such as the chart or the settle-up.

const MIN_MS_BETWEEN_FETCHES = 1000;

/**
 * @param {string} url
 * @returns {Promise<?string>} "" if the server refuses, and null if trying again may help
 */
export async function fetchHtml(url) {
  try {
    const response = await fetch(url);
    if (response.ok) return await response.text();
    return [403, 404].includes(response.status) ? "" : null;
  } catch {
    return null;
  }
}

/** @param {string} html */
export function elementsOf(html) {
  return [...new DOMParser().parseFromString(html, "text/html").body.children];
}

export class Fragment {
  #holder;
  #onDrawn;
  #wanted;
  #shown;
  #html = "";
  #isLoading = false;

  /**
   * @param {HTMLElement} holder whose `data-url` gives the part
   * @param {(holder: HTMLElement) => void} [onDrawn]
   */
  constructor(holder, onDrawn) {
    this.#holder = holder;
    this.#onDrawn = onDrawn;
  }

  /** @param {string | number} moment anything that changes whenever the part may have */
  async show(moment) {
    this.#wanted = moment;
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.#shown !== this.#wanted) {
      await this.#load(this.#wanted);
      await new Promise((done) => setTimeout(done, MIN_MS_BETWEEN_FETCHES));
    }
    this.#isLoading = false;
  }

  /** @param {string | number} moment */
  async #load(moment) {
    const html = await fetchHtml(this.#holder.dataset.url);
    if (html === null) return;
    this.#shown = moment;
    if (html === this.#html) return; // so that a focused button keeps the focus
    this.#html = html;
    this.#holder.replaceChildren(...elementsOf(html));
    this.#onDrawn?.(this.#holder);
  }
}
