// Views describe the page with h(); redraw() changes only what differs, so focus and typing survive.
// Strings only ever become text nodes and attribute values, never markup.

/**
 * @typedef {Record<string, any>} Props Attributes, `on…` handlers, `key`, `vars` (CSS custom
 *   properties) and `drawn(element)`, which is called once the element is on the page.
 * @typedef {{ tag: string, props: Props, children: View[] }} Tag
 * @typedef {Tag | string | number | boolean | null | undefined | Views} View
 * @typedef {Array<View>} Views
 */

const NOT_ATTRIBUTES = new Set(["key", "drawn", "vars", "value", "checked"]);

/** @type {WeakMap<Node, { key: string, props: Props }>} */
const lastDrawn = new WeakMap();
/** @type {(() => void)[]} */
const afterDrawing = [];
let draw = () => {};
let frame = 0;

/**
 * @param {string} selector A tag and its classes, as in "button.quiet".
 * @param {Props | View} [first] The props, or the first child if there are none.
 * @param {...View} rest
 * @returns {Tag}
 */
export function h(selector, first, ...rest) {
  const hasProps = first instanceof Object && !Array.isArray(first) && !("tag" in first);
  const props = /** @type {Props} */ (hasProps ? first : {});
  const children = hasProps ? rest : [/** @type {View} */ (first), ...rest];
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children };
}

/** @param {Element} root @param {() => View} view */
export function mount(root, view) {
  draw = () => {
    const focused = document.activeElement;
    patchChildren(root, [view()]);
    // Moving an element, as when seats are reordered, drops its focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
    for (const callback of afterDrawing.splice(0)) callback();
  };
  draw();
}

/** Handlers redraw by themselves; call this when something changes later, such as a reply. */
export function redraw() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    draw();
  });
}

/**
 * Keys each child by its place, counting those left out, so that one appearing shifts no other.
 * @param {View} view
 * @param {string} place
 * @returns {[string, Tag | string][]}
 */
function keyed(view, place) {
  if (Array.isArray(view)) return view.flatMap((child, index) => keyed(child, `${place}.${index}`));
  if (view == null || typeof view === "boolean" || view === "") return [];
  if (typeof view !== "object") return [[place, String(view)]];
  return [[`${view.props.key ?? place} ${view.tag}`, view]];
}

/** @param {Element} parent @param {View[]} children */
function patchChildren(parent, children) {
  const wanted = new Map(keyed(children, ""));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = lastDrawn.get(node)?.key;
    if (key && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, view] of wanted) {
    const isText = typeof view === "string";
    const node = kept.get(key) ?? (isText ? new Text() : document.createElement(view.tag));
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (!isText) patchElement(/** @type {HTMLElement} */ (node), view);
    else if (node.nodeValue !== view) node.nodeValue = view;
    lastDrawn.set(node, { key, props: isText ? {} : view.props });
  }
}

/** @param {HTMLElement} element @param {Tag} view */
function patchElement(element, { props, children }) {
  const before = lastDrawn.get(element)?.props;
  const { drawn, vars = {}, value, checked } = props;
  patchChildren(element, children);
  for (const name of Object.keys({ ...before, ...props })) {
    if (NOT_ATTRIBUTES.has(name)) continue;
    if (props[name] !== before?.[name]) setAttribute(element, name, props[name]);
  }
  for (const name of Object.keys(vars)) element.style.setProperty(`--${name}`, vars[name]);
  const control = /** @type {HTMLInputElement} */ (element);
  if (value != null && control.value !== String(value)) control.value = value;
  if (checked != null) control.checked = checked;
  if (drawn) afterDrawing.push(() => drawn(element));
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function setAttribute(element, name, value) {
  if (name.startsWith("on")) {
    const handler = (/** @type {Event} */ event) => {
      value(event);
      redraw();
    };
    Reflect.set(element, name, value ? handler : null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}
