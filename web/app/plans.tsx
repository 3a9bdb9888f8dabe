import { useComputed } from "@preact/signals";
import { hasFaultWithin } from "../parts/fields/groups.tsx";
import { computedList } from "../store/computed-list.ts";
import { labelOf, scenario, timesReplaced } from "../store/store.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { lazy } from "../ui/lazy.tsx";

const PlanView = lazy(async () => (await import("./deeper-views.ts")).PlanView);

const planIds = computedList(() => scenario.value.options.filter(({ kind }) => kind === "plan").map(({ id }) => id));

/** For one demand the plan is a click away. For several parts it is the answer, and stands open. */
export function Plans() {
  const several = useComputed(() => scenario.value.workload?.kind === "portfolio").value;
  if (planIds.value.length === 0) return null;
  return (
    <div key={`${timesReplaced.value} ${several}`}>
      {planIds.value.map((id, place) => (
        <Disclosure
          key={id}
          title={planIds.value.length > 1 ? labelOf(id) : "The plan"}
          hint="what to sign, and when"
          startOpen={several && place === 0}
          faulty={hasFaultWithin(`options.${id}.orders`)}
        >
          <PlanView id={id} />
        </Disclosure>
      ))}
    </div>
  );
}
