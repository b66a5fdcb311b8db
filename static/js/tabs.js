/**
 * Makes a tab list work by mouse, touch and arrow keys.
 * @param {HTMLElement} list
 * @param {() => void} onChange
 */
export function setUpTabs(list, onChange) {
  const tabs = /** @type {HTMLElement[]} */ ([...list.children]);

  /** @param {HTMLElement} chosen */
  function select(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    chosen.focus({ preventScroll: true });
    // On a phone the tabs peep up from below the table, with their panel out of sight.
    const { top } = list.getBoundingClientRect();
    if (top > innerHeight * 0.6) scrollBy({ top: top - innerHeight * 0.25 });
    onChange();
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) select(tabs.at((index + step) % tabs.length));
    });
  });
}
