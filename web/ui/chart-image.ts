/** A chart as a file that stands alone: the page's styles written into it, under its title and above its price date. */

export interface Caption {
  title: string;
  note: string;
  /** Colours that the chart uses but does not name. */
  key: { label: string; colour: string }[];
  footer: string;
}

export interface ChartImage {
  svg: string;
  width: number;
  height: number;
}

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 20;
const PNG_SCALE = 3;
const INHERITED = [
  ...["fill", "stroke", "color"],
  ...["fill-opacity", "stroke-opacity", "stroke-width", "stroke-dasharray", "stroke-linejoin", "paint-order"],
  ...["font-family", "font-size", "font-weight", "font-style", "text-anchor", "visibility"],
];
/** Control characters and lone surrogates, which XML cannot hold. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function canvasContext(width = 1, height = 1): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw an image of that size.");
  return context;
}

/** Editors and slide programs know rgb(), but not the newer colour spaces. */
function portable(colour: string): string {
  if (!/^(color|oklab|oklch|lab|lch)\(/.test(colour)) return colour.replace(/^url\("(.*)"\)/, "url($1)");
  const context = canvasContext();
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha === 255 ? `rgb(${red}, ${green}, ${blue})` : `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
}

function styledCopy(source: Element, parent?: CSSStyleDeclaration): Element {
  const style = getComputedStyle(source);
  const copy = document.createElementNS(SVG, source.localName);
  for (const { name, value } of source.attributes) {
    if (!["class", "style", "tabindex", "xmlns", ...INHERITED].includes(name)) copy.setAttribute(name, value);
  }
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    if (value !== parent?.getPropertyValue(name)) copy.setAttribute(name, portable(value));
  }
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
  if (style.display === "none") copy.setAttribute("display", "none");
  for (const child of source.childNodes) {
    copy.append(child instanceof Element ? styledCopy(child, style) : child.cloneNode());
  }
  return copy;
}

function element(name: string, attributes: Record<string, string | number>, text?: string): Element {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  if (text) made.textContent = text;
  return made;
}

function wrapped(text: string, font: string, width: number): string[] {
  const ruler = canvasContext();
  ruler.font = font;
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function paperBehind(node: Element | null): string {
  if (!node) return "white";
  const colour = getComputedStyle(node).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? paperBehind(node.parentElement) : portable(colour);
}

export function chartImage(chart: SVGElement, { title, note, key, footer }: Caption): ChartImage {
  const box = chart.getBoundingClientRect();
  const { fontFamily } = getComputedStyle(chart);
  const ink = portable(getComputedStyle(document.body).color);
  const parts: Element[] = [];
  let y = MARGIN;
  const write = (text: string, size: number, weight = 400, indent = 0) => {
    for (const line of wrapped(text, `${weight} ${size}px ${fontFamily}`, box.width - indent)) {
      parts.push(element("text", { x: MARGIN + indent, y: y + size, "font-size": size, "font-weight": weight }, line));
      y += size * 1.4;
    }
  };

  write(title, 17, 700);
  if (note) write(note, 12);
  y += 6;
  for (const { label, colour } of key) {
    parts.push(element("rect", { x: MARGIN, y: y + 2, width: 11, height: 11, fill: portable(colour) }));
    write(label, 12, 400, 17);
  }
  const copy = styledCopy(chart);
  const place = { x: MARGIN, y: y + 6, width: box.width, height: box.height, overflow: "visible" };
  for (const [name, value] of Object.entries(place)) copy.setAttribute(name, String(value));
  parts.push(copy);
  y += box.height + 18;
  write(footer, 11);

  const [width, height] = [Math.ceil(box.width + 2 * MARGIN), Math.ceil(y + MARGIN / 2)];
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" };
  const image = element("svg", { ...frame, "font-family": fontFamily, fill: ink });
  image.append(element("title", {}, title), element("rect", { width, height, fill: paperBehind(chart) }), ...parts);
  return { svg: new XMLSerializer().serializeToString(image).replace(NOT_XML, ""), width, height };
}

export async function toPng({ svg, width, height }: ChartImage): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const context = canvasContext(width * PNG_SCALE, height * PNG_SCALE);
  context.drawImage(image, 0, 0, width * PNG_SCALE, height * PNG_SCALE);
  const blob = await new Promise<Blob | null>((resolve) => context.canvas.toBlob(resolve, "image/png"));
  if (!blob) throw new Error("This browser would not make the image.");
  return blob;
}
