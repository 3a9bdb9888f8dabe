/** Finding offers and inputs by the words that people use. */
import { catalog } from "./catalog.ts";
import { fieldAt, labelOfPath } from "./names.ts";
import { placeWords } from "./places.ts";

const plain = (text: string) => text.toLowerCase().replace(/[_,]/g, " ").replace("on-demand", "on demand");

export const wordsIn = (query: string) => plain(query).split(/\s+/).filter(Boolean);

const beginsWord = (text: string, word: string) => ` ${plain(text).replace(/[-(]/g, " ")}`.includes(` ${word}`);

/** Every word must be in what is said of the offer, or name its region or the part of the world where that is. */
export function offerSearch(query: string): (about: string, region?: string) => boolean {
  const words = wordsIn(query.replace(/reserved/i, "commitment"));
  const { areas } = catalog.value;
  return (about, region = "") =>
    words.every((word) => plain(`${about} ${region}`).includes(word) || beginsWord(placeWords(areas[region]), word));
}

/** Whether an input's name, heading or help has a word that begins so. */
export function inputMentions(path: string, word: string): boolean {
  const field = fieldAt(path);
  return (
    !!field && beginsWord(`${labelOfPath(path)} ${field.label} ${field.group} ${field.help}`, word.replaceAll("-", " "))
  );
}
