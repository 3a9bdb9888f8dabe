import { at, isObject, textAt } from "./json.ts";
import { Config, INSTEAD } from "./model-config.ts";
import { FAMILIES, type Family, UNCOUNTABLE } from "./model-families.ts";
import { checkUnread } from "./model-keys.ts";
import { flatSizes, layerGroups } from "./model-layers.ts";
import type { Architecture } from "./model-types.ts";
import { weightFormats } from "./model-weights.ts";
import { quoted, Refusal } from "./refusal.ts";
import type { ImportedModel } from "./types.ts";

const MOST_KEYS_NAMED = 8;

function familyOf(json: unknown, whole: unknown, prefix: string): Family {
  const type = (textAt(json, "model_type") || textAt(whole, "model_type")).toLowerCase();
  const path = `${prefix}model_type`;
  if (type === "") throw new Refusal(`The config has no model_type, so its design is unknown. ${INSTEAD}`, path);
  const family = FAMILIES.get(type);
  const isTwoPart = at(json, "is_encoder_decoder") === true || at(json, "add_cross_attention") === true;
  if (family && !isTwoPart) return family;
  const kind = isTwoPart ? "an encoder-decoder model" : UNCOUNTABLE.find(([pattern]) => pattern.test(type))?.[1];
  const cause = kind ? `is ${kind}, which cannot be counted` : "is not a family whose design is known here";
  throw new Refusal(`${quoted(type)} ${cause}. ${INSTEAD}`, path);
}

/** YaRN is often switched on without raising the stated length. */
function contextLimit(config: Config): number {
  const stated = config.optional("max_position_embeddings", "n_positions", "max_seq_len") ?? 0;
  const rope = config.raw("rope_scaling") ?? config.raw("rope_parameters");
  if ((textAt(rope, "rope_type") || textAt(rope, "type")) !== "yarn") return stated;
  return Math.max(
    stated,
    Math.round(Number(at(rope, "factor")) * Number(at(rope, "original_max_position_embeddings"))) || 0,
  );
}

function tableParameters(config: Config): number {
  const rows = config.numbers("engram_num_embeddings");
  if (rows?.length) return rows.reduce((sum, count) => sum + count) * config.required("engram_head_dim");
  const base = config.optional("ngram_vocab_size_base");
  return base ? base * config.required("ple_embed_dim") * (config.numbers("ple_layer_ids")?.length ?? 1) : 0;
}

/** The layers after the last one that stores anything leave nothing of a prompt behind. */
function prefillLayers(config: Config): number | undefined {
  return config.family.compressed ? config.numbers("kv_source_layer_ids")?.reduce((a, b) => Math.max(a, b), 0) : 0;
}

function refuseVariants(config: Config, hidden: number): void {
  if ((config.optional("word_embed_proj_dim") ?? hidden) !== hidden)
    throw config.uncountable("word_embed_proj_dim", "Embeddings narrower than the model");
  if (config.flag("use_double_wide_mlp")) throw config.uncountable("use_double_wide_mlp", "MLPs of double width");
  if (/^(?:all|true)$/.test(String(config.raw("use_bidirectional_attention"))))
    throw config.uncountable("use_bidirectional_attention", "Bidirectional attention in a decoder");
}

export function isModelConfig(json: unknown): boolean {
  return ["model_type", "architectures", "text_config", "num_hidden_layers", "n_layer"].some(
    (key) => at(json, key) !== undefined,
  );
}

export function readModel(whole: unknown, fileName = ""): Omit<ImportedModel, "format"> {
  const nested = ["text_config", "llm_config", "language_config"].find((key) => isObject(at(whole, key)));
  const [json, prefix] = nested ? [at(whole, nested), `${nested}.`] : [whole, ""];
  const config = new Config(json, familyOf(json, whole, prefix), prefix);
  const { family } = config;
  const hidden = config.required("hidden_size", "n_embd", "n_embed", "d_model", "dim");
  const groups = layerGroups(config, hidden);
  const layers = groups.reduce((sum, group) => sum + group.layers, 0);
  const tied = config.flag("tie_word_embeddings") ?? new Config(whole, family, "").flag("tie_word_embeddings");
  if (tied === undefined) config.defaulted.add(`tie_word_embeddings = ${family.tied}`);
  const table_parameters = tableParameters(config);
  const quantization = config.raw("quantization_config") ?? at(whole, "quantization_config");
  const weights = weightFormats(quantization, textAt(json, "expert_dtype"), layers);
  const all = {
    ...{ layers, hidden, vocab: config.required("vocab_size"), ...(flatSizes(groups) ?? { groups }) },
    tied_embeddings: tied ?? family.tied,
    causal: config.flag("is_decoder") === true || !family.encoder,
    context_limit: contextLimit(config),
    mtp_layers: config.optional("num_nextn_predict_layers", "mtp_num_hidden_layers", "num_mtp_modules"),
    prefill_layers: prefillLayers(config),
    table_parameters,
    weights: weights && { ...weights, tables: table_parameters ? weights.tables : undefined },
  };
  refuseVariants(config, hidden);
  const unknown = checkUnread(config);

  const remarks: [unknown, string][] = [
    [config.defaulted.size, `Taken from the family's defaults: ${[...config.defaulted].join(", ")}.`],
    [nested || at(whole, "vision_config"), "Only the text model is counted."],
    [all.mtp_layers, "The multi-token-prediction heads are left out of the parameters."],
    [
      quantization && !weights,
      "The weights are quantised in a way that is not known here: set the precision yourself.",
    ],
    [unknown.length, `Taken not to change the shape: ${unknown.slice(0, MOST_KEYS_NAMED).map(quoted).join(", ")}.`],
  ];
  const stem = fileName.replace(/^.*[\\/]|\.json$/gis, "").replace(/^(?:config|-)$/i, "");
  const name = textAt(whole, "_name_or_path") || stem || textAt(whole, "model_type");
  const architecture: Architecture = JSON.parse(JSON.stringify(all, (_, value) => (value === 0 ? undefined : value)));
  return {
    kind: "model",
    name: name.slice(0, 120),
    architecture,
    notes: remarks.filter(([applies]) => applies).map(([, remark]) => remark),
  };
}
