// Pages are plain functions of the state. Text only ever becomes a text node, never markup.

const PROPERTIES = new Set(["value", "checked", "selected", "defaultValue", "defaultChecked"]);

/** Describes an element: h("p.big", {id: "x"}, "text", children). The attributes are optional. */
export function h(name, ...rest) {
  const first = rest[0];
  const props = first?.constructor === Object && !first.isNode ? rest.shift() : {};
  const children = rest.flat(Infinity).filter((child) => child || child === 0);
  return { isNode: true, name, props, children };
}

/** Makes an element's children as described. Those that stay keep their focus and animation. */
export function patch(parent, children) {
  const seen = new Map();
  const keys = children.map((child) => {
    const kind = child.isNode ? `${child.name} ${child.props.key ?? ""}` : "#text";
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return `${kind} ${seen.get(kind)}`;
  });
  const wanted = new Set(keys);
  const old = new Map();
  for (const node of [...parent.childNodes]) {
    if (wanted.has(node.key)) old.set(node.key, node);
    else node.remove();
  }
  children.forEach((child, at) => {
    const node = old.get(keys[at]) ?? create(child);
    node.key = keys[at];
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    if (child.isNode) update(node, child);
    else if (node.data !== String(child)) node.data = child;
  });
}

function create(child) {
  if (!child.isNode) return document.createTextNode("");
  return document.createElement(child.name.split(".")[0]);
}

function update(element, { name, props, children }) {
  const classes = [...name.split(".").slice(1), ...[props.class].flat()].filter(Boolean).join(" ");
  const all = { ...props, class: classes || null };
  patch(element, children);
  for (const key of new Set([...Object.keys(element.props ?? {}), ...Object.keys(all)])) {
    const value = all[key];
    if (key.startsWith("on")) element[key] = value || null;
    else if (PROPERTIES.has(key)) element[key] !== value && (element[key] = value);
    else if (key === "key" || value === element.props?.[key]) continue;
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (value == null || (value === false && !key.startsWith("aria-"))) element.removeAttribute(key);
    else element.setAttribute(key, value === true && !key.startsWith("aria-") ? "" : value);
  }
  element.props = all;
  if (element.localName === "dialog" && !element.open) element.showModal();
}
