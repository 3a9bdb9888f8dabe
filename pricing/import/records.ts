// JSON that is a table in all but form, as that table's rows.

import { at, entriesAt, isObject, listAt, textAt } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { Refusal } from "./refusal.ts";

type Rows = unknown[][];

/** Labels that name one accelerator. Those of the pod on it change while it does not. */
const DEVICE_LABELS = /^(?:uuid|gpu|minor_number|gpu_i_id|hostname|instance)$/i;

function prometheus(json: unknown): Rows {
  if (textAt(json, "data", "resultType") !== "matrix") {
    throw new Refusal("This Prometheus answer is for one instant. Ask query_range for a stretch of time.");
  }
  const results = listAt(json, "data", "result");
  const nameOf = (result: unknown) => textAt(result, "metric", "__name__") || "value";
  const metrics = [...new Set(results.map(nameOf))];
  if (metrics.length !== 1) throw new Refusal(`This Prometheus answer has ${metrics.length} metrics. Query just one.`);
  const isPerGpu = results.every((result) => ["uuid", "gpu", "minor_number"].some((key) => at(result, "metric", key)));
  const rows = results.flatMap((result) => {
    const labels = entriesAt(result, "metric").filter(([key]) =>
      isPerGpu ? DEVICE_LABELS.test(key) : key !== "__name__",
    );
    const label = labels.map(([, value]) => value).join(" ");
    return listAt(result, "values").map((pair) => [listAt(pair)[0], label, listAt(pair)[1]]);
  });
  return [["time", isPerGpu ? "device" : "series", metrics[0]] as unknown[]].concat(rows);
}

function sacct(json: unknown): Rows {
  const rows = listAt(json, "jobs").map((job) => {
    const resources = listAt(job, "tres", "allocated").map((each) => {
      return `${[textAt(each, "type"), textAt(each, "name")].filter(Boolean).join("/")}=${at(each, "count")}`;
    });
    const time = (key: string) => at(job, "time", key, "number") ?? at(job, "time", key);
    return [at(job, "job_id"), time("start"), time("end"), resources.join()];
  });
  return [["JobID", "Start", "End", "AllocTRES"] as unknown[]].concat(rows);
}

/** An object's values, with those of the objects in it, by dotted keys. */
function flat(record: unknown, prefix = ""): [string, unknown][] {
  return entriesAt(record).flatMap(([key, value]) => {
    return isObject(value)
      ? flat(value, `${prefix}${key}.`)
      : Array.isArray(value)
        ? []
        : [[prefix + key, value] as [string, unknown]];
  });
}

/** Undefined unless the JSON is a Prometheus range, the output of `sacct --json`, or a list of like objects. */
export function rowsInJson(json: unknown): Rows | undefined {
  if (at(json, "data", "resultType")) return prometheus(json);
  if (listAt(json, "jobs").some((job) => at(job, "tres"))) return sacct(json);
  const lists = (Array.isArray(json) ? [json] : listAt(json)).filter(
    (each) => Array.isArray(each) && isObject(each[0]),
  );
  if (lists.length !== 1) return undefined;
  const records = (lists[0] as unknown[]).map((record) => new Map(flat(record)));
  const keys = new Set<string>();
  for (const record of records) for (const key of record.keys()) if (keys.size < LIMITS.columns) keys.add(key);
  if (keys.size * records.length > 2 * LIMITS.usageValues) return undefined;
  const header = [...keys];
  return [header as unknown[]].concat(records.map((record) => header.map((key) => record.get(key))));
}
