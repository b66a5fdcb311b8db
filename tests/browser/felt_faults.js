// Measures the top bar and the felt, and lists whatever is cut, covered or too small to read.
() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (each) => each.checkVisibility({ visibilityProperty: true }) && each.offsetWidth > 1,
    );
  const textBox = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  };
  const shared = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  const isInside = (box, room) => {
    const [width, height] = shared(box, room);
    return width > box.width - 1 && height > box.height - 1.5;
  };
  const nameOf = (each) =>
    `${each.closest(".seat")?.dataset.seat ?? ""} ${each.className} ${each.textContent}`.trim();
  const {scrollWidth, clientWidth} = document.documentElement;  // innerWidth grows on a phone
  const found = scrollWidth > clientWidth ? ["scrolls sideways"] : [];

  // One deal shows only some of the words, so measure with the longest that are at all common.
  const swapped = [];
  const swap = (each, ...nodes) => {
    swapped.push([each, [...each.childNodes]]);
    each.replaceChildren(...nodes);
  };
  for (const each of all(".tag[title]:not([title='']) [data-slot=words], .low")) {
    swap(each, each.matches(".low") ? "8-7-6-4-A" : "Full house");
  }
  if (all("[data-boards='2'] #headline.is-win").length > 0) {
    const inSpan = (textContent) => Object.assign(document.createElement("span"), { textContent });
    const detail = ["Side pot 3, second board, high", " · Full house, queens over threes"];
    swap(document.querySelector("#headline"), "Christopher and Wolfgang A… share $11,250.75");
    swap(document.querySelector("#detail"), ...detail.map(inSpan));
  }

  const stage = document.querySelector(".stage").getBoundingClientRect();
  const solid = `.seat .card[data-suit], .plate, .high, .low, .is-compact .equity, .move, .board,
    #headline, .detail, .pot, .sign > *, .felt-print > *`;
  const parts = all(solid).map((each) => [nameOf(each), each.getBoundingClientRect()]);
  parts.forEach(([name, box], index) => {
    if (!isInside(box, stage)) found.push(`${name} is cut off`);
    for (const [other, otherBox] of parts.slice(index + 1)) {
      if (Math.min(...shared(box, otherBox)) > 1.5) found.push(`${name} covers ${other}`);
    }
  });

  const hasText = (each) => [...each.childNodes].some((node) => node.data?.trim());
  for (const each of all(".bar *, #scene *").filter(hasText)) {
    const size = Number.parseFloat(getComputedStyle(each).fontSize);
    if (size < 9.995) found.push(`${nameOf(each)} is ${size} px`);
  }
  for (const each of all(".money, .move [data-slot=amount]")) {
    const room = each.closest(".plate, .move").getBoundingClientRect();
    if (shared(textBox(each), room)[0] < textBox(each).width - 1) found.push(`${nameOf(each)} spills out`);
  }
  for (const card of all("#scene .card[data-suit]")) {
    const { width, height } = card.getBoundingClientRect();
    const isSquashed = height < 1.9 * Number.parseFloat(getComputedStyle(card).fontSize);
    if (width < 14 || isSquashed) found.push(`${nameOf(card)} is ${width} by ${height}`);
  }
  for (const each of all(".name").filter(({ textContent }) => textContent.startsWith("Alexand"))) {
    if (each.scrollWidth > each.clientWidth) found.push(`${nameOf(each)} is cut`);
  }
  if (document.querySelector("#blinds").textContent && all("#blinds").length === 0) {
    found.push("the blinds are hidden");
  }
  for (const [each, before] of swapped) each.replaceChildren(...before);
  return found;
};
