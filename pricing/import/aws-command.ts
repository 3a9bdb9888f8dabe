// What two commands of `aws ec2` print: describe-spot-price-history and describe-capacity-block-offerings.

import { at, listAt, numberAt, textAt } from "./json.ts";
import type { Price, PriceList } from "./price-list.ts";
import { question, quoted, Refusal, RowFault, visit, type Work } from "./refusal.ts";
import { isoDay, parseMoment } from "./time.ts";

const provider = "AWS";

function placeOf(item: unknown): { region: string; zone: string } {
  const zone = textAt(item, "AvailabilityZone");
  if (/-\d-[a-z]/i.test(zone)) throw new RowFault("It is in a Local Zone, not a region.");
  return { region: zone.replace(/[a-z]$/, ""), zone };
}

export function* readSpotHistory(json: unknown, list: PriceList): Work<void> {
  const latest = new Map<string, { time: number; price: Price }>();
  yield* visit(listAt(json, "SpotPriceHistory"), (item, index) =>
    list.skipped.attempt(`item ${index + 1}`, () => {
      if (!/^linux\/unix/i.test(textAt(item, "ProductDescription") || "Linux/UNIX"))
        throw new RowFault("Only Linux prices are read.");
      const time = parseMoment(String(at(item, "Timestamp")))?.day_first;
      if (!time) throw new RowFault("Its time cannot be read.");
      const offer = { provider, instance: textAt(item, "InstanceType"), ...placeOf(item), as_of: isoDay(time) };
      const key = `${offer.instance} ${offer.zone}`;
      const price: Price = { ...offer, purchase: "spot", usd_per_node_hour: numberAt(item, "SpotPrice") };
      if (time > (latest.get(key)?.time ?? 0)) latest.set(key, { time, price });
    }),
  );
  list.notes.add("Of each zone's prices, the latest stands.");
  for (const { price } of latest.values()) list.skipped.attempt(price.instance, () => list.add(price));
}

export const blockOfferings = (json: unknown) =>
  (Array.isArray(json) ? json : listAt(json, "CapacityBlockOfferings")).filter((item) =>
    at(item, "CapacityBlockDurationHours"),
  );

export function* readBlockOfferings(json: unknown, list: PriceList): Work<void> {
  yield* visit(blockOfferings(json), (item, index) =>
    list.skipped.attempt(`item ${index + 1}`, () => {
      const instance = textAt(item, "InstanceType") || list.options.instance;
      if (!instance) {
        const asked = question(
          "instance",
          "Which instances are they for? Write it like p5.48xlarge, or 4 x p5.48xlarge.",
        );
        throw new Refusal("These offers do not say which instance type they are for, or how many.", "", asked);
      }
      const [, count = "1", name] = /^(?:(\d+) ?[x×] ?)?(.*)$/s.exec(instance) ?? [];
      const currency = textAt(item, "CurrencyCode") || "USD";
      if (currency !== "USD") throw new RowFault(`It is priced in ${quoted(currency)}, not US dollars.`);
      const hours =
        (numberAt(item, "CapacityBlockDurationHours") ?? 0) +
        ((numberAt(item, "CapacityBlockDurationMinutes") ?? 0) % 60) / 60;
      const nodes = numberAt(item, "InstanceCount") ?? Number(count);
      if (!at(item, "InstanceCount")) list.notes.add(`Each fee is taken to be for ${nodes} × ${name}.`);
      list.add({
        ...{ provider, instance: name, ...placeOf(item), standalone: false },
        ...{ purchase: "capacity_block", plan: "Capacity Block, paid up front" },
        usd_per_node_hour: (numberAt(item, "UpfrontFee") ?? 0) / hours / nodes,
      });
    }),
  );
}
