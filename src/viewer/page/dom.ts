/** Builders that keep text as text: nothing on the page goes through innerHTML. */

type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;
export type Child = Node | string | number | false | undefined;

/** Replaces an element's children, skipping those that are false or undefined. */
export function fill(element: Element, ...children: Child[]): void {
  const present = children.filter((child) => child !== false && child !== undefined);
  element.replaceChildren(...present.map((child) => (typeof child === "number" ? String(child) : child)));
}

function build<Built extends Element>(element: Built, attributes: Attributes, children: Child[]): Built {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  if (children.length > 0) fill(element, ...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** A seat's name after its sign, a disc or a diamond, so that colour is not all that tells them apart. */
export function seatName(seat: number, name: string): HTMLElement {
  return html("span", { class: `seat-name seat${seat}`, title: name }, html("i"), html("bdi", {}, name));
}
