// The panel's tabs, by mouse, touch and arrow keys. On a phone the panel opens over the table, and
// chat is one of the tabs. On a desktop, chat is always there under the others.

import { byId, onClick } from "../../shared/dom.js";

const isOverTable = matchMedia("(max-width: 55.99rem), (max-height: 29.99rem)");

export class Tabs {
  #tabs = /** @type {HTMLElement[]} */ ([...byId("tabs").children]);
  #openers = /** @type {HTMLElement[]} */ ([...byId("panel-buttons").children]);
  #chosen = "hands";
  #isOpen = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.#open(nameOf(tab)));
      tab.addEventListener("keydown", ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const shown = this.#tabs.filter((each) => !each.hidden);
        if (step) this.#open(nameOf(shown.at((shown.indexOf(tab) + step) % shown.length)));
      });
    }
    addEventListener("click", ({ target }) => {
      const button = target.closest("[data-open-tab]");
      if (this.#isOpen && button === this.#opener) this.#close();
      else if (button) this.#open(button.dataset.openTab);
    });
    byId("panel").addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#isOpen) this.#close();
    });
    onClick("final-open", () => this.#isOpen && this.#close());
    isOverTable.addEventListener("change", () => {
      this.#arrange();
      onChange();
    });
    this.#arrange();
  }

  /** @param {"hands" | "chat" | "standings" | "table"} name */
  shows(name) {
    if (isOverTable.matches) return this.#isOpen && this.#chosen === name;
    return name === "chat" || name === this.#current;
  }

  /** Leaves the focus where it is. */
  close() {
    this.#isOpen = false;
    this.#arrange();
  }

  get #current() {
    return this.#chosen === "chat" && !isOverTable.matches ? "hands" : this.#chosen;
  }

  /** A tab without a button of its own in the top bar belongs to the last button, the menu's. */
  get #opener() {
    const own = this.#openers.find((button) => button.dataset.openTab === this.#chosen);
    return own ?? this.#openers.at(-1);
  }

  /** @param {string} name */
  #open(name) {
    this.#chosen = name;
    this.#isOpen = isOverTable.matches;
    this.#arrange();
    this.#onChange();
    byId(`tab-${name}`).focus();
  }

  #close() {
    this.close();
    this.#onChange();
    this.#opener.focus();
  }

  #arrange() {
    const isPhone = isOverTable.matches;
    for (const tab of this.#tabs) {
      const isCurrent = nameOf(tab) === this.#current;
      tab.setAttribute("aria-selected", String(isCurrent));
      tab.tabIndex = isCurrent ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).hidden = !isCurrent;
    }
    byId("tab-chat").hidden = !isPhone;
    byId("panel-chat").hidden &&= isPhone;
    byId("panel-chat").setAttribute("role", isPhone ? "tabpanel" : "group");
    byId("room").classList.toggle("has-open-panel", this.#isOpen && isPhone);
    for (const button of this.#openers) {
      button.setAttribute("aria-expanded", String(this.#isOpen && button === this.#opener));
    }
  }
}

/** @param {HTMLElement} tab */
function nameOf(tab) {
  return tab.id.replace("tab-", "");
}
