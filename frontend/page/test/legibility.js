// Lists what can't be read in the view on show. It runs in the page, as `page.evaluate` does.
() => {
  const SLACK = 1.5;
  // A longer run of letters, such as a link, may have to be broken.
  const WORD = /(?<![\w/.:=#-])[A-Za-z’]{2,11}(?![\w/=#-])/g;
  const faults = new Set();
  const fault = (what, element) =>
    faults.add(`${what}: <${element.localName}.${element.className}> ${describe(element)}`);
  const describe = (element) => String(element.value || element.textContent).slice(0, 40);
  const root = document.documentElement;
  const front = [...document.querySelectorAll(".sheet")].find(isShown) ?? document.body;

  function isShown(element) {
    const hidden = element.closest(".unseen, option, textarea, noscript");
    return !hidden && element.checkVisibility({ visibilityProperty: true });
  }

  /** The boxes of some text, one for each line, cut down to the height of its letters. */
  function lines(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0)
      .map(
        ({ x, y, width, height }) => new DOMRect(x, y + height / 2 - size / 3, width, size / 1.5),
      );
  }

  const spills = (inner, outer, sides) =>
    sides.some((side) =>
      side === "left" || side === "top"
        ? inner[side] < outer[side] - SLACK
        : inner[side] > outer[side] + SLACK,
    );

  /** A spreadsheet's grid scrolls sideways, and shortens long cells, on purpose. */
  const inGrid = (element) => element.closest(".roster-grid");

  function checkFits(element, boxes) {
    for (let around = element; around; around = around.parentElement) {
      const { overflowY } = getComputedStyle(around);
      const clips = overflowY === "hidden";
      if (!clips && !around.matches("html, .card, .sheet, .button, th, td")) continue;
      const sides = [
        "left",
        "right",
        ...(clips || around.matches(".card") ? ["top", "bottom"] : []),
      ];
      const outer = around.getBoundingClientRect();
      if (boxes.some((box) => spills(box, outer, sides))) return fault("cut off", element);
      if (getComputedStyle(around).position === "fixed") return;
    }
  }

  function checkNotSqueezed(node) {
    const count = (boxes) => new Set(boxes.map(({ y }) => Math.round(y))).size;
    for (const { 0: word, index } of node.data.matchAll(WORD)) {
      if (count(lines(node, index, index + word.length)) > 1) {
        fault(`"${word}" is broken`, node.parentElement);
      }
    }
    const rows = count(lines(node));
    if (rows > 1 && node.data.trim().length / rows < 2) {
      fault("one character to a line", node.parentElement);
    }
  }

  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  /** What floats covers the page on purpose. */
  const layer = (element) =>
    element && !/fixed|sticky/.test(getComputedStyle(element).position)
      ? layer(element.parentElement)
      : element;

  const drawn = [];
  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    if (!node.data.trim() || !isShown(node.parentElement) || inGrid(node.parentElement)) continue;
    drawn.push([node.parentElement, lines(node)]);
    checkNotSqueezed(node);
  }
  for (const element of front.querySelectorAll(".dice, .bowl, .qr, input, select, textarea")) {
    if (element.checkVisibility() && !inGrid(element))
      drawn.push([element, [element.getBoundingClientRect()]]);
  }
  drawn.forEach(([element, boxes], index) => {
    checkFits(element, boxes);
    for (const [other, others] of drawn.slice(0, index)) {
      const collide = boxes.some((box) => others.some((next) => overlap(box, next)));
      if (collide && layer(element) === layer(other)) fault(`over "${describe(other)}"`, element);
    }
  });

  for (const field of front.querySelectorAll("input:not([type]), textarea")) {
    const size = parseFloat(getComputedStyle(field).fontSize);
    const hidesCode = field.matches(".code-input") && field.scrollWidth > field.clientWidth;
    if (field.checkVisibility() && (field.clientWidth < 5 * size || hidesCode)) {
      fault("too narrow", field);
    }
  }
  for (const element of [root, ...front.querySelectorAll("*"), front]) {
    const { display, gap, overflowX } = getComputedStyle(element);
    if (display.endsWith("flex") && gap !== "normal") fault("a flex gap", element);
    const scrolls = element === root || (/auto|scroll/.test(overflowX) && !inGrid(element));
    if (scrolls && element.scrollWidth > element.clientWidth) fault("scrolls sideways", element);
  }
  return [...faults];
};
