/** A source as a reader wants it: who published it, when, and where to find it. */
import type { Sourced } from "../types.ts";
import { date } from "./format.ts";

export interface Citation {
  publisher: string;
  /** "29 Oct 2026", or empty. */
  date: string;
  /** Always http or https. */
  link?: string;
  /** The catalogue's own words for the copy that was read. */
  copy: string;
}

/** Whose figures a host or a GitHub repository holds, where its address does not say. */
const PUBLISHERS: [place: RegExp, publisher: string][] = [
  [/^aws\.amazon\.com|^(awsdocs|aws-neuron)\//, "AWS"],
  [/\/(aws-gpu|aws-price|ec2-capacity-blocks|spotinfo)/, "AWS, via a public copy"],
  [/\/google-cloud-pricing/, "Google Cloud, via a public copy"],
  [/\/azure-pricing/, "Microsoft Azure, via a public copy"],
  [/^(GoogleCloudPlatform|AI-Hypercomputer|google-research|jax-ml)\//, "Google"],
  [/^Azure\//, "Microsoft Azure"],
  [/\/gpu-rental-prices /, "gpurentalprices.com"],
  [/^epoch-research\//, "Epoch AI"],
  [/^SemiAnalysisAI\//, "SemiAnalysis"],
  [/^Green-Software-Foundation\//, "Green Software Foundation"],
  [/^stas00\/ml-engineering/, "Stas Bekman's ML Engineering"],
  [/ .*\baws\b/, "AWS, via a public copy"],
  [/ .*\bgcp\b/, "Google Cloud, via a public copy"],
  [/ .*\bazure\b/, "Microsoft Azure, via a public copy"],
  [/^eia\.gov/, "US Energy Information Administration"],
  [/^ec\.europa\.eu/, "Eurostat"],
  [/^cbre\.com/, "CBRE"],
];

type Place = { name: string; publisher: string; link: string };

function repository(text: string): Place | undefined {
  const [, owner, repo, path, commit] = /^(?:github\.com\/)?([\w-]+)\/([\w.-]+) ([^@]*?) ?@([\da-f]+)/.exec(text) ?? [];
  if (!owner) return undefined;
  const file = path && !path.includes(" + ") ? `blob/${commit}/${encodeURI(path)}` : `tree/${commit}`;
  return {
    name: `${owner}/${repo} ${path}`,
    publisher: `${owner} on GitHub`,
    link: `https://github.com/${owner}/${repo}/${file}`,
  };
}

function site(text: string): Place | undefined {
  const paper = /^arXiv:(\d+\.\d+)/.exec(text)?.[1];
  if (paper) return { name: "arXiv", publisher: "arXiv", link: `https://arxiv.org/abs/${paper}` };
  const npm = /^npm (@?[\w./-]+)@([\d.]+)/.exec(text);
  if (npm)
    return { name: npm[1], publisher: `${npm[1]} on npm`, link: `https://www.npmjs.com/package/${npm[1]}/v/${npm[2]}` };
  // Without a scheme it takes a path to tell an address from a file's name.
  const [address, scheme, host] = /^(https?:\/\/)?([\w-]+(?:\.[\w-]+)+)(?:\/[^\s,]*)?/.exec(text) ?? [];
  if (!address || (!scheme && address === host)) return undefined;
  const name = host.replace(/^www\./, "");
  return { name, publisher: name, link: scheme ? address : `https://${address}` };
}

/** The catalogue writes "Lambda, via ADDRESS" for a copy, and parts several sources with semicolons. */
export function citationOf({ source = "", as_of }: Pick<Sourced, "source" | "as_of">): Citation {
  const [, named, where] = /^(?:([^;]+?), via )?(.*?)(?:; |$)/s.exec(source) ?? [];
  const place = repository(where) ?? site(where);
  const known = place && PUBLISHERS.find(([pattern]) => pattern.test(place.name))?.[1];
  const publisher = named ? `${named}${place ? ", via a public copy" : ""}` : (known ?? place?.publisher ?? source);
  return { publisher, date: as_of ? date(as_of) : "", link: place?.link, copy: source };
}

/** "Epoch AI, 12 Mar 2026". */
export const citationText = ({ publisher, date: day }: Citation) => [publisher, day].filter(Boolean).join(", ");

/** Those that have a source, each once, in the order given. */
export function citationsOf(cited: Pick<Sourced, "source" | "as_of">[]): Citation[] {
  const all = cited.filter(({ source }) => source).map(citationOf);
  return [...new Map(all.map((citation) => [`${citation.copy} ${citation.date}`, citation])).values()];
}
