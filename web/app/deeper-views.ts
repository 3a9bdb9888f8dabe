/** The views that start together on first use, since they share Observable Plot. */
export { Bill } from "../features/bill/bill.tsx";
export { WorkloadViews } from "../features/details/workload-views.tsx";
export { AllOffers } from "../features/offers/all-offers.tsx";
export { PlanView } from "../features/plan/plan-view.tsx";
export { WhatIf } from "../features/what-if/what-if.tsx";
export { CostCurve } from "./cost-curve.tsx";
