/** How a checkpoint stores each kind of tensor, from its `quantization_config`. */

import { at, listAt, textAt } from "./json.ts";
import type { WeightFormat, Weights } from "./model-types.ts";

/** Undefined for a scheme that is not known. */
function formatOf(quantization: unknown): WeightFormat | undefined {
  const schemes = listAt(quantization, "config_groups").map((group) => at(group, "weights"));
  const method = (textAt(quantization, "quant_algo") || textAt(quantization, "quant_method")).toLowerCase();
  if (method === "mxfp4" || method === "nvfp4" || method === "mxfp8") return method;
  if (/^(?:fbgemm_)?fp8$/.test(method)) return listAt(quantization, "weight_block_size")[1] === 32 ? "mxfp8" : "fp8";
  if (schemes.length > 1) return undefined;
  const [scheme] = schemes;
  const bits = at(scheme, "num_bits") ?? (/^(?:awq|gptq)$/.test(method) ? at(quantization, "bits") : undefined);
  if (textAt(scheme, "type") !== "float") return bits === 4 ? "int4" : bits === 8 ? "int8" : undefined;
  if (bits === 4) return at(scheme, "group_size") === 16 ? "nvfp4" : "mxfp4";
  return bits === 8 ? "fp8" : undefined;
}

/** The lists hold names, wildcards or patterns. They are searched as text, since a file's patterns are not to be run. */
function isLeftWide(quantization: unknown, part: RegExp, layers: number): boolean {
  const names = ["ignore", "modules_to_not_convert", "exclude_modules", "ignored_layers"]
    .flatMap((key) => listAt(quantization, key))
    .filter((name): name is string => typeof name === "string" && name.length < 300 && !/vis|mtp|norm|index/.test(name))
    .filter((name) => part.test(name));
  const numbers = new Set(names.map((name) => /layers\\?\.(\d+)/.exec(name)?.[1]));
  return numbers.has(undefined) || numbers.size > layers / 2;
}

export function weightFormats(quantization: unknown, expertType: string, layers: number): Weights | undefined {
  const format = formatOf(quantization);
  if (!format) return undefined;
  const narrowExperts = (expertType || textAt(quantization, "expert_dtype")) === "fp4";
  const unless = (part: RegExp) =>
    textAt(quantization, "quant_method") === "mxfp4" || isLeftWide(quantization, part, layers) ? undefined : format;
  return {
    attention: unless(/(?:self|linear)_attn(?:[.*]*$|.*q_(?:b_)?proj)/),
    mlp: unless(/shared_experts?(?:[.*]*$|.*_proj)|mlp\\?\.(?!experts).*_proj/),
    experts: narrowExperts ? "mxfp4" : format,
    tables: format,
  };
}
