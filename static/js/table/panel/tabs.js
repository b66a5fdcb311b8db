// The panel's tabs, by mouse, touch and arrow keys. On a phone the panel opens over the table.

import { byId, onClick } from "../../shared/dom.js";

const isOverTable = matchMedia("(width < 56rem), (height < 30rem)");

export class Tabs {
  #tabs = /** @type {HTMLElement[]} */ ([...byId("tabs").children]);
  #chosen = "game";
  #isOpen = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => this.#select(tab));
      tab.addEventListener("keydown", ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (step) this.#select(this.#tabs.at((index + step) % this.#tabs.length));
      });
    });
    onClick("tab-chat", ({ pointerType }) => {
      if (pointerType === "mouse") byId("chat-text").focus(); // a touch would raise the keyboard
    });
    onClick("open-chat", () => this.#toggle("chat", "open-chat"));
    onClick("open-menu", () => this.#toggle("table", "open-menu"));
    byId("panel").addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#isOpen) this.#close();
    });
    onClick("final-open", () => this.#isOpen && this.#close());
    isOverTable.addEventListener("change", onChange);
  }

  /** @param {string} name */
  shows(name) {
    return this.#chosen === name && (this.#isOpen || !isOverTable.matches);
  }

  get #opener() {
    return byId(this.#chosen === "chat" ? "open-chat" : "open-menu");
  }

  /**
   * @param {string} name
   * @param {string} buttonId
   */
  #toggle(name, buttonId) {
    if (this.#isOpen && this.#opener.id === buttonId) return this.#close();
    this.#isOpen = true;
    this.#select(byId(`tab-${name}`));
  }

  #close() {
    this.#isOpen = false;
    this.#draw();
    this.#opener.focus();
  }

  /** @param {HTMLElement} chosen */
  #select(chosen) {
    this.#chosen = chosen.id.replace("tab-", "");
    for (const tab of this.#tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    this.#draw();
    chosen.focus();
  }

  #draw() {
    byId("room").classList.toggle("has-open-panel", this.#isOpen);
    for (const button of [byId("open-chat"), byId("open-menu")]) {
      button.setAttribute("aria-expanded", String(this.#isOpen && button === this.#opener));
    }
    this.#onChange();
  }
}
