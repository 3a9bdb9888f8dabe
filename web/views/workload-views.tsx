export function WorkloadViews() {
  return null;
}
