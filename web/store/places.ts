/** What the catalogue's areas are called. */

const AREAS: Record<string, { name: string; within?: string }> = {
  us: { name: "United States", within: "USA North America" },
  ca: { name: "Canada", within: "North America" },
  eu: { name: "European Union", within: "Europe" },
  uk: { name: "United Kingdom", within: "Britain Europe" },
  ch: { name: "Switzerland", within: "Europe" },
  asia: { name: "Asia" },
  oceania: { name: "Australia and New Zealand", within: "Oceania" },
  middle_east: { name: "Middle East" },
  south_america: { name: "South America", within: "Latin America" },
};

/** An area's name. A region is left as it is. */
export const placeName = (place: string) => AREAS[place.toLowerCase()]?.name ?? place;

/** All the words that somebody might search for an area by. */
export const placeWords = (area = "") => `${area} ${placeName(area)} ${AREAS[area]?.within ?? ""}`;
