/** What the open scenario is called in an export, an embed or a file name. */
import { months, number, plural } from "../../wasm/wording/format.ts";
import { catalog, chipName } from "./catalog.ts";
import { inputAt } from "./names.ts";
import { answered, result } from "./session.ts";

function modelName(): string {
  const { model } = answered.value.workload;
  if (typeof model === "string") return catalog.value.models.find(({ id }) => id === model)?.name ?? model;
  return result.value.model ? `a ${number(result.value.model.parameters)} model` : "a model";
}

export function titleOf(): string {
  const { title, workload } = answered.value;
  if (typeof title === "string" && title.trim()) return title;
  const amount = (key: string) => Number(inputAt(`workload.${key}`)?.value ?? workload[key] ?? 0);
  switch (workload.kind) {
    case "training": {
      const verb = (workload.method ?? "pretrain") === "pretrain" ? "Training" : "Fine-tuning";
      return `${verb} ${modelName()} on ${number(amount("tokens"))} tokens`;
    }
    case "capacity":
      return `Buying or renting ${chipName(workload.accelerator)} capacity for ${months(amount("months"))}`;
    case "portfolio":
      return `A plan for ${months(amount("months"))}`;
    case "inference":
      return `Serving ${modelName()} for ${months(amount("months"))}`;
    default:
      return amount("hours") ? `A cluster for ${plural(amount("hours"), "hour")}` : "The cost of a cluster";
  }
}
